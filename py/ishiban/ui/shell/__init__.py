"""What holds the features together: `update`, and the page around the screen."""

MODULES = ("actions",)
