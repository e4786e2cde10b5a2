"""What every response passes through: errors become messages, and pages get their safety headers."""

import json
import re

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import CsrfViewMiddleware, get_token
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from herotable.engine import caches
from herotable.engine.errors import HerotableError, Refusal
from herotable.tables.errors import Forbidden, NotFound, Stale, Unconfirmed, Unsaved
from herotable.web.access import is_owner
from herotable.web.serving.limits import MAX_FILES, MAX_FORM, MAX_FORM_FIELDS, TooMany

STATUS = {
    Forbidden: 403,
    NotFound: 404,
    Stale: 409,
    Unconfirmed: 409,
    Refusal: 422,
    TooMany: 429,
    Unsaved: 507,
}

TOO_MUCH: dict[type[Exception], str] = {
    RequestDataTooBig: f"{MAX_FORM // 2**20} MB",
    TooManyFieldsSent: f"{MAX_FORM_FIELDS:,} fields",
    TooManyFilesSent: f"{MAX_FILES} files",
}

POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


def problem(request: HttpRequest, message: str, status: int) -> HttpResponse:
    """A message as its reader wants it: JSON for a program, text for a page's alert, or else a page."""
    message = message.encode(errors="replace").decode()
    if request.path.startswith("/api/"):
        return JsonResponse({"error": message}, status=status)
    if "HX-Request" in request.headers:
        return HttpResponse(message, "text/plain; charset=utf-8", status)
    seat = re.match(r"(?:/stories)?(/s/[^/]+/)(.*)", request.path)
    at_table = seat and status != 404 and request.path != seat[1]
    context = {"message": message, "table": seat[1] if seat and at_table else "", "owner": is_owner(request)}
    return render(request, "problem.html", context, status=status)


def explained(request: HttpRequest, error: Exception) -> HttpResponse:
    status = next((status for kind, status in STATUS.items() if isinstance(error, kind)), 400)
    response = problem(request, str(error), status)
    if isinstance(error, Unconfirmed):
        response.headers["Herotable-Choices"] = json.dumps(error.choices)
    return response


def no_room(error: OSError) -> str:
    return f"The upload could not be held in the temporary folder ({error.strerror}). Nothing was changed."


class Guard(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            if request.content_type == "multipart/form-data":
                _ = request.FILES  # Read here, since the CSRF check would let a full disk through as a crash.
        except OSError as error:
            return problem(request, no_room(error), 507)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, DatabaseError):
            error = Unsaved(f"The saved data cannot be read ({error}). Nothing was changed.")
        return explained(request, error) if isinstance(error, HerotableError) else None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code == 405 and request.path.startswith("/api/"):
            allowed = response.headers["Allow"]
            response = problem(request, f"This address takes {allowed}, not {request.method}.", 405)
            response.headers["Allow"] = allowed
        if response.status_code != 204 and response.get("Content-Type", "").startswith("text/html"):
            get_token(request)  # Sets the cookie that the page's script sends back as a header.
        response.headers.setdefault("Content-Security-Policy", POLICY)
        response.headers.setdefault("Cache-Control", "no-store")
        caches.trim()
        return response


class Csrf(CsrfViewMiddleware):
    """Trusts the public address as it now is, for a tunnel may pass on neither the host nor the scheme."""

    @property
    def allowed_origins_exact(self) -> set[str]:
        return {settings.REACH.public_url} - {""}


def forged(request: HttpRequest, reason: str = "") -> HttpResponse:
    return problem(
        request, "That request did not come from this page. Reload it, and allow its cookies.", 403
    )


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        advice = "Ask the GM for the link as it is now. A GM gives a tunnel's address under Players."
        return problem(request, f"herotable is not shared at this address. {advice}", 400)
    if limit := TOO_MUCH.get(type(exception)):
        return problem(request, f"That is too much at once: a request holds {limit}.", 413)
    return problem(request, "The request could not be read.", 400)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, "There is nothing at this address.", 404)


def broken(request: HttpRequest) -> HttpResponse:
    return problem(request, "herotable ran into a fault of its own. What was saved before is safe.", 500)
