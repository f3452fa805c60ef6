"""The study of Yavalath."""
