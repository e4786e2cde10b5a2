"""The lab's pages. They read forms and show answers; the answering is done elsewhere, by `jobs`."""

from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import parse_qsl

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.utils.http import urlencode
from django.views.decorators.http import require_POST

from herotable.engine import registry
from herotable.engine.errors import HerotableError
from herotable.lab.examples import EXAMPLES
from herotable.lab.export import as_csv
from herotable.lab.findings import Block, Chart, Table, cell_text, percent
from herotable.lab.questions.rebalance import GOALS, Advice
from herotable.lab.verdict.lineup import Groups
from herotable.lab.verdict.summary import about
from herotable.tables.errors import NotFound
from herotable.web import pasting
from herotable.web.access import consent, is_owner, owner_only, sitter_for
from herotable.web.lab import rebalancing, table_links, uploads
from herotable.web.lab.fights import WHICH
from herotable.web.lab.inquiry import BESIDE, GOAL, Case, Inquiry, address, example_link
from herotable.web.lab.jobs import WORKSHOP, Job
from herotable.web.lab.query import SENT, Characters
from herotable.web.lab.topics import Topic, table_topic, topics
from herotable.web.lab.worker import Answer
from herotable.web.replies import download, go_to

APPLIED = "applied"


@owner_only
def front(request: HttpRequest) -> HttpResponse:
    WORKSHOP.warm_up()
    everything = topics().values()
    context = {
        "examples": [(example, example_link(example)) for example in EXAMPLES],
        "calculators": [topic for topic in everything if topic.path.startswith("dice/")],
        "reports": [topic for topic in everything if topic.path.startswith("report/")],
        "unfinished": WORKSHOP.unfinished(),
        "carried": _carried(request.GET.getlist(BESIDE)),
    }
    return render(request, "lab/front.html", context)


@owner_only
def ask(request: HttpRequest, path: str) -> HttpResponse:
    known = topics()
    if path not in known:
        raise NotFound("The lab has no such question.")
    if request.method == "POST":
        query, was, now = _chosen(request)
        characters = Characters(request)
        link = rebalancing.link_with(Case(known[path], query, characters), was, now)
        shortest = Inquiry(known[path], QueryDict(link.partition("?")[2]), characters).link()
        return go_to(request, f"{shortest}#answer")
    return _page(
        request, known[path], [topic for topic in known.values() if topic.title == known[path].title]
    )


def table(request: HttpRequest, key: str) -> HttpResponse:
    if not table_links.KEY.fullmatch(key):  # Bookmarks from earlier releases hold the GM's own token.
        (holder := sitter_for(key)).require_gm()
        moved = HttpResponseRedirect(f"{table_links.lab_url(holder)}?{request.GET.urlencode()}")
        return table_links.remember_gm(request, moved, holder)
    holder = table_links.opened_by(key)
    topic = table_topic(holder)
    if request.method == "POST":
        table_links.require_gm(request, holder)
        query, was, now = _chosen(request)
        holder.do(rebalancing.command_for(str(query.get(WHICH, "")), was, now), consent=consent(request))
        kept = [(name, str(value)) for name, value in query.items() if name != GOAL]
        return go_to(request, address(topic.path, [*kept, (APPLIED, "1")]))
    return _page(request, topic, [])


@owner_only
@require_POST
def encounter(request: HttpRequest) -> HttpResponse:
    return go_to(request, uploads.link_to(request.FILES.getlist("files"), consent(request)))


@owner_only
@require_POST
def paste(request: HttpRequest, rulebook: str) -> HttpResponse:
    book, side = registry.rulebook(rulebook), request.POST.get("side", "")
    sheet = pasting.posted(request, book).sheet
    return go_to(request, uploads.link_with(book, sheet, request.GET, side, consent(request)))


def _chosen(request: HttpRequest) -> tuple[QueryDict, Groups, Groups]:
    """The query that asked for advice on this page, and the groups before and after the option taken."""
    job = WORKSHOP.watch(request.POST.get("job", ""))
    found = job and (job.answer.findings if job.answer else job.so_far)
    if job and found and isinstance(found.lead, Advice) and job.link.startswith(f"{request.path}?"):
        for option in found.lead.options:
            if option.key == request.POST.get("option"):
                job.stop("An option was taken before the search had ended.")
                return QueryDict(job.link.partition("?")[2]), found.lead.was, option.groups
    raise NotFound("This advice is no longer kept. Reload the page, to ask again.")


def _page(request: HttpRequest, topic: Topic, tabs: Sequence[Topic]) -> HttpResponse:
    inquiry = Inquiry(topic, request.GET, Characters(request))
    carried = _carried([case.address for case in inquiry.beside])
    context: dict[str, Any] = {"topic": topic, "inquiry": inquiry, "carried": carried}
    if "HX-Request" in request.headers:
        return render(request, "lab/form.html", context)
    context |= {"tabs": tabs, "owner": is_owner(request), "fault": "", "job": None}
    kind, _, key = topic.path.partition("/")
    context["book"] = registry.rulebook(key) if kind == "fight" else None
    context["applied"] = APPLIED in request.GET and not topic.comparable
    if SENT in request.GET and not (inquiry.case.form.fault or inquiry.comparing.fault):
        keep = "keep" in request.GET
        return HttpResponseRedirect(inquiry.link(keep=keep) + "#answer" * (not keep), status=303)
    try:
        job = WORKSHOP.submit(inquiry.question, f"{topic.title} {topic.tab}", inquiry.link())
    except HerotableError as error:
        return render(request, "lab/question.html", context | {"fault": str(error)}, status=400)
    return render(request, "lab/question.html", context | _showing(job))


def _carried(beside: Sequence[str]) -> str:
    """The query that takes the cases kept so far along to another question."""
    return f"?{urlencode({BESIDE: beside}, doseq=True)}" if beside else ""


# A job's id is a secret, known only to whoever was allowed to ask its question.


def progress(request: HttpRequest, id: str) -> HttpResponse:
    job = WORKSHOP.watch(id) or Job(id, "", "", stopped="This question is no longer in hand.")
    if not job.finished:
        return render(request, "lab/progress.html", _showing(job) | {"seen": request.GET.get("seen", "")})
    response = render(request, "lab/answer.html", _showing(job))
    response.headers["HX-Retarget"], response.headers["HX-Reswap"] = "#answer", "innerHTML"
    return response


@require_POST
def cancel(request: HttpRequest, id: str) -> HttpResponse:
    if job := WORKSHOP.watch(id):
        job.stop("Cancelled.")
    return progress(request, id)


def chart(request: HttpRequest, id: str, number: int) -> HttpResponse:
    pictures = _answer(id).pictures
    if number >= len(pictures):
        raise NotFound("There is no such chart.")
    wide, narrow = pictures[number]
    return HttpResponse(narrow if "narrow" in request.GET else wide, "image/svg+xml")


def csv(request: HttpRequest, id: str) -> HttpResponse:
    findings = _answer(id).findings
    # Without the mark at its start, Excel does not read a CSV file as UTF-8.
    return download(as_csv(findings.tables).encode("utf-8-sig"), findings.title[:80], ".csv", "text/csv")


def _answer(id: str) -> Answer:
    job = WORKSHOP.watch(id)
    if not (job and job.answer):
        raise NotFound("This answer is no longer kept. Go back and reload the page, to ask again.")
    return job.answer


def _showing(job: Job) -> dict[str, Any]:
    answer = job.answer
    asked = [
        pair for pair in parse_qsl(job.link.partition("?")[2], keep_blank_values=True) if pair[0] != GOAL
    ]
    return {
        "job": job,
        "parts": answer and list(_parts(answer.findings.blocks)),
        "asked": asked,
        "goals": GOALS,
        "about": about,
        "cell_text": cell_text,
        "percent": percent,
    }


def _parts(blocks: Sequence[Block]) -> Iterator[tuple[str, Block, int]]:
    """Each block with how to draw it, and how many charts came before. A chart's own figures fold away."""
    drawn = 0
    for before, block in zip([None, *blocks], blocks, strict=False):
        charted = isinstance(before, Chart) and isinstance(block, Table) and before.title == block.title
        yield "figures" if charted else type(block).__name__.lower(), block, drawn
        drawn += isinstance(block, Chart)
