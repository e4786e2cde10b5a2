"""The JSON API. It has the pages' tokens, commands and projection, and nothing of its own."""

from typing import Any

from django.core.exceptions import SuspiciousOperation
from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.parser import Parser

from herotable.engine.errors import Malformed
from herotable.engine.files import check_values
from herotable.tables.errors import Unconfirmed
from herotable.web.api import experience, map, owner, scene, seat
from herotable.web.serving import guards


class _BoundedParser(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        body = super().parse_body(request)
        check_values(body)
        return body


api = NinjaAPI(
    title="herotable",
    version="1",
    parser=_BoundedParser(),
    description='Send a token as `Authorization: Bearer …`. A failure\'s reply is `{"error": message}`.',
)
api.add_router("", seat.router)
api.add_router("", map.router)
api.add_router("", scene.router)
api.add_router("", experience.router)
api.add_router("", owner.router)


@api.exception_handler(ValidationError)
def _invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    faults = (f"{str(fault['loc'][-1])[:40]}: {fault['msg']}" for fault in error.errors[:5])
    return guards.problem(request, "; ".join(faults).replace("Value error, ", ""), 400)


@api.exception_handler(Unconfirmed)
def _unconfirmed(request: HttpRequest, error: Unconfirmed) -> HttpResponse:
    return JsonResponse({"error": str(error), "choices": error.choices}, status=409)


@api.exception_handler(AuthenticationError)
def _anonymous(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
    return guards.problem(request, "Send a token, as “Authorization: Bearer …”.", 401)


@api.exception_handler(HttpError)
def _unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    if isinstance(error.__cause__, SuspiciousOperation):
        return guards.bad_request(request, error.__cause__)
    if isinstance(error.__cause__, Malformed):
        return guards.explained(request, error.__cause__)
    return guards.problem(request, "The request's body is not JSON that can be read.", error.status_code)
