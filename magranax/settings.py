"""Django's settings. A host changes none of this: docs/hosting.md lists the environment's part."""

import os
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
from django.utils.functional import SimpleLazyObject

from magranax.app import static_files
from magranax.hosting import data_folder, environment

# Our matrices are small: on a busy machine, numpy's threads mostly wait for each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# Lets annotations such as ModelAdmin[Hex] be written as they are type-checked.
django_stubs_ext.monkeypatch()

# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
PACKAGE_DIR = Path(__file__).resolve().parent
INSTALLED = (PACKAGE_DIR / "templates").is_dir()
BASE_DIR = PACKAGE_DIR if INSTALLED else PACKAGE_DIR.parent
DEFAULT_DATA_DIR = Path("~/.magranax") if INSTALLED else BASE_DIR / "data"
DATA_DIR = Path(environment.text("MAGRANAX_DATA_DIR") or DEFAULT_DATA_DIR).expanduser().resolve()

DEBUG = False
SECRET_KEY = SimpleLazyObject(lambda: data_folder.secret_key(DATA_DIR))

# Views make links with request.build_absolute_uri(); code with no request uses SITE_URL.
# When the host has set none, `serve` puts the address that it listens on here.
SITE_URL_IS_SET = bool(environment.site_url())
SITE_URL = environment.site_url() or "http://127.0.0.1:8000"
HTTPS = SITE_URL.startswith("https://")
ALLOWED_HOSTS = ["*"]  # magranax.hosting.address checks the host, and explains a refusal.
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL_IS_SET else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = HTTPS
SECURE_SSL_REDIRECT = SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = HTTPS
SECURE_HSTS_SECONDS = 7 * 24 * 60 * 60 if HTTPS else 0
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if HTTPS else None
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS else None
PROXIES = (
    environment.whole_number("MAGRANAX_PROXIES", 0)
    if environment.text("MAGRANAX_PROXIES")
    else None
)
CSRF_FAILURE_VIEW = "magranax.web.errors.csrf_failure"
SESSION_COOKIE_AGE = 180 * 24 * 60 * 60

INSTALLED_APPS = [
    "magranax",
    "campaign",
    "battles",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "csp",
    "django_htmx",
    "template_partials",
]

MIDDLEWARE = [
    "magranax.web.middleware.GZipTextMiddleware",
    "csp.middleware.CSPMiddleware",
    "magranax.api.middleware.api_middleware",
    "magranax.hosting.address.site_address_middleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "magranax.web.repeats.RepeatMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "magranax.web.middleware.TimeZoneMiddleware",
    "magranax.web.middleware.OldPageMiddleware",
    "magranax.web.middleware.LineBreakMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "magranax.web.middleware.WrongMethodMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "magranax.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["template_partials.templatetags.partials"],
        },
    }
]

FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "magranax.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "magranax.accounts.sessions.Backend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "/"

AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "magranax.accounts.throttle.counted_as"
AXES_CLIENT_IP_CALLABLE = "magranax.hosting.address.client_address"
AXES_LOCKOUT_CALLABLE = "magranax.accounts.throttle.locked_out"
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False

LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"
USE_I18N = False
USE_TZ = True

STATIC_DIR = BASE_DIR / "static"
# An upgrade moves every file to a new address, so no browser can mix old scripts with new pages.
STATIC_URL = f"/static/{static_files.fingerprint(STATIC_DIR)}/"
STATICFILES_DIRS = [STATIC_DIR]
WHITENOISE_USE_FINDERS = True
WHITENOISE_IMMUTABLE_FILE_TEST = f"^{STATIC_URL}"
# Uploads have no public address: views serve them, after checking who is asking.
MEDIA_ROOT = DATA_DIR / "uploads"
# A larger request waits on disk, so that stalled uploads take little memory.
FILE_UPLOAD_MAX_MEMORY_SIZE = 2**18
STORAGES = {
    "default": {"BACKEND": "magranax.hosting.uploads.Storage"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:", "blob:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

EMAIL_BACKEND = "magranax.hosting.mail.Backend"
EMAIL_HOST = environment.text("EMAIL_HOST")
MAIL_CONFIGURED = bool(EMAIL_HOST)
EMAIL_SECURITY = environment.choice("EMAIL_SECURITY", "starttls", "tls", "none")
EMAIL_USE_TLS = EMAIL_SECURITY == "starttls"
EMAIL_USE_SSL = EMAIL_SECURITY == "tls"
EMAIL_PORT = environment.whole_number(
    "EMAIL_PORT", {"starttls": 587, "tls": 465, "none": 25}[EMAIL_SECURITY]
)
EMAIL_HOST_USER = environment.smtp_credential("EMAIL_USER")
EMAIL_HOST_PASSWORD = environment.smtp_credential("EMAIL_PASSWORD")
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = environment.mail_sender(
    EMAIL_HOST_USER if "@" in EMAIL_HOST_USER else f"magranax@{urlsplit(SITE_URL).hostname}"
)

# Addresses that a GM's webhook may start with, besides the chat services that we know.
WEBHOOK_PREFIXES = environment.text("MAGRANAX_WEBHOOK_PREFIXES").replace(",", " ").split()
# The same for push services, besides those of the browsers that we know.
PUSH_PREFIXES = environment.text("MAGRANAX_PUSH_PREFIXES").replace(",", " ").split()

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "axes": {"level": "ERROR"},
    },
}
