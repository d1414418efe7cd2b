"""The paths of the templates, the built front end and the message catalogues."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel holds both directories inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

TEMPLATES = _ROOT / "templates"
DIST = _ROOT / "static" / "dist"
SITE_DIST = _ROOT / "static" / "dist-site"
LOCALES = _ROOT / "static" / "locales"
