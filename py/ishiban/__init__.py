"""Ishiban: Yavalath and Edgecut in the browser.

Every module in this package is internal and may change. The public interface is the `ishiban`
command, the link, record and backup formats, and the page hooks.
"""
