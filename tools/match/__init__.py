"""Matches between two UGI engines, refereed by the rule modules and rated with error bars."""
