"""Responses that several views give."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.http import content_disposition_header
from django.utils.text import slugify


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    if "HX-Request" in request.headers:
        return HttpResponse(headers={"HX-Redirect": url})
    return HttpResponseRedirect(url, status=303)


def download(content: str | bytes, name: str, suffix: str, content_type: str) -> HttpResponse:
    filename = f"{slugify(name, allow_unicode=True) or 'herotable'}{suffix}"
    return HttpResponse(
        content,
        f"{content_type}; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, filename)},
    )
