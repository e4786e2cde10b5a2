"""Taking a table or its log away as a file."""

from django.http import HttpRequest, HttpResponse

from herotable.tables import archive, markdown
from herotable.web.access import Sitter, seated
from herotable.web.replies import download


@seated
def export_table(request: HttpRequest, sitter: Sitter) -> HttpResponse:
    sitter.require_gm()
    return download(archive.export_table(sitter.table), sitter.sees.view.name, ".json", "application/json")


@seated
def export_log(request: HttpRequest, sitter: Sitter) -> HttpResponse:
    name = sitter.sees.view.name
    return download(markdown.log_markdown(name, sitter.table.log(sitter.seat)), name, ".md", "text/markdown")
