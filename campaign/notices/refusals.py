"""Reading a mail server's refusal: is the person's address at fault, or the site's set-up?"""

import re
import smtplib

# RFC 3463's codes for a bad, moved, disabled or full mailbox, and RFC 6531's for a non-ASCII one.
_BAD_ADDRESS = re.compile(r"5\.(1\.(0|1|2|3|4|6|10)|2\.[12]|6\.7)\b")
_STATUS = re.compile(r"[45]\.\d+\.\d+\b")
_NO_MAILBOX = re.compile(r"unknown|no such|mailbox|unroute?able|not exist|invalid (addr|recip)")


def reply_of(error: Exception) -> tuple[int, str]:
    """The server's code and words, or 0 if it gave none."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        code, words = next(iter(error.recipients.values()))
    elif isinstance(error, smtplib.SMTPResponseException):
        code, words = error.smtp_code, error.smtp_error  # type: ignore[assignment]
    else:
        return 0, ""
    text = words.decode(errors="replace") if isinstance(words, bytes) else words
    return code, " ".join(text.split())


def says(error: Exception, pattern: str | re.Pattern[str]) -> bool:
    """Whether the reply matches the pattern, apart from quoted addresses, which hold any word."""
    return bool(re.search(pattern, re.sub(r"\S+@\S+", "", reply_of(error)[1].lower())))


def blames_address(error: Exception) -> bool:
    """Whether the recipient is at fault. Postfix reports a bad sender or relay at this step too."""
    if not isinstance(error, OSError):
        return True  # Django could not write the address
    code, words = reply_of(error)
    if not isinstance(error, smtplib.SMTPRecipientsRefused) or code < 500 or says(error, "sender"):
        return False
    if _STATUS.match(words):
        return bool(_BAD_ADDRESS.match(words))
    return says(error, _NO_MAILBOX) and not says(error, "relay|client|helo")


def is_about_one_mail(error: Exception) -> bool:
    """Whether the server may still take other mail."""
    return isinstance(error, smtplib.SMTPRecipientsRefused | smtplib.SMTPDataError)
