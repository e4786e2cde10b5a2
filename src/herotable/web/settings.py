"""Django settings for the server."""

from pathlib import Path

from herotable.tables.settings import DATABASES, DEFAULT_AUTO_FIELD, TIME_ZONE, USE_I18N  # noqa: F401
from herotable.web.serving.limits import MAX_FILES, MAX_FORM, MAX_FORM_FIELDS
from herotable.web.serving.network import LOOPBACK, Reach

INSTALLED_APPS = ["herotable.tables", "ninja"]
ROOT_URLCONF = "herotable.web.urls"
STATIC_URL = "/static/"

# `server.serve` widens these two when the GM shares the table.
REACH = Reach(port=0)
ALLOWED_HOSTS = list(LOOPBACK)

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.common.CommonMiddleware",
    "herotable.web.serving.resending.by_key",
    "herotable.web.serving.guards.Csrf",
    "herotable.web.serving.guards.Guard",
]
CSRF_COOKIE_NAME = "herotable-csrf"
CSRF_FAILURE_VIEW = "herotable.web.serving.guards.forged"
SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # Browsers ignore it over plain HTTP, with a warning.
DATA_UPLOAD_MAX_MEMORY_SIZE = MAX_FORM
DATA_UPLOAD_MAX_NUMBER_FILES = MAX_FILES
DATA_UPLOAD_MAX_NUMBER_FIELDS = MAX_FORM_FIELDS

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [Path(__file__).parent / "templates"],
        "OPTIONS": {"environment": "herotable.web.templating.environment"},
    },
    {"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True},  # For the OpenAPI page.
]

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler", "level": "ERROR"}},
    "loggers": {
        "django": {"handlers": ["console"], "propagate": False},
        "django.security": {"handlers": [], "level": "CRITICAL"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}
