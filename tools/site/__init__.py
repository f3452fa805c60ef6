"""Build the site from the checkout, into the archive that the `ishiban` command serves."""
