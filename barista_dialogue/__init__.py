"""A robot barista that takes orders as people say them and remembers its regulars."""

from pkgutil import extend_path

# The generated `msg` package is installed elsewhere in an editable install.
__path__ = extend_path(__path__, __name__)
