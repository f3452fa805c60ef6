"""The front door for Python: what `import ishiban` offers. It is not part of the site."""
