"""Sign-in settings, which the project's settings import whole."""

AUTH_USER_MODEL = "accounts.User"
# The one backend, so that no form checks a password without allauth's rate limits.
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
LOGOUT_REDIRECT_URL = "/"
# A monthly campaign should not ask for a password every turn.
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60
SESSION_ENGINE = "battles.core.sessions"

ACCOUNT_ADAPTER = "campaign.people.sign_up.InvitingAdapter"
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_FORMS = {
    "signup": "supplyline.accounts.forms.SignupForm",
    "add_email": "supplyline.accounts.forms.ChangeAddressForm",
}
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# A club with no mail server must still be able to play.
ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_LOGIN_BY_CODE_ENABLED = True
ACCOUNT_LOGIN_BY_CODE_TIMEOUT = 15 * 60
# A whole club signs up, or uploads its lists, at once from behind one router.
ACCOUNT_RATE_LIMITS = {
    "signup": "80/m/ip",
    "login": "120/m/ip",
    "change_address": "5/d/user",  # each change writes to an address that may be a stranger's
    # These three are for supplyline.limits.
    "upload": "120/h/user",
    "guest_upload": "600/h/ip",
    "create": "60/h/user",
}
