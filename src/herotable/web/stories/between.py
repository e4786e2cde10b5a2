"""Between stories: the price of defeat, levels, shopping, and the next story."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from herotable.engine.working import GM
from herotable.stories.scenes import CLOSE
from herotable.tables import stories
from herotable.tables.commands.play import Act, Reply
from herotable.web.access import SeatHolder, is_owner, seated
from herotable.web.replies import go_to
from herotable.web.stories.shelf import story_at
from herotable.web.table.sheets import editor_for


def _url(holder: SeatHolder) -> str:
    return f"/stories{holder.url}"


@seated
def page(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    sees, tale = holder.sees, stories.tale_at(holder.table)
    view = sees.glance
    if not view.over:
        return go_to(request, holder.url)
    party = [f for f in view.fighters if sees.sight.meant_by(f.id) in tale.party and f.known]
    context = {
        "view": view,
        "base": holder.url,
        "gm": holder.is_gm,
        "owner": is_owner(request),
        "title": tale.story.name,
        "won": tale.ending and tale.ending.won,
        "closed": tale.stage == "closed",
        "heroes": [(hero, sees.sheet(hero.id), sees.appraisal(hero.id)) for hero in party],
        "shelf": stories.shelf().stories() if holder.is_gm else {},
        "suggested": stories.suggestion(tale),
    }
    return render(request, "stories/between.html", context)


@seated
@require_POST
def close(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    if stories.tale_at(holder.table).stage != "closed" and not holder.sees.glance.question:
        holder.do(Act(actor=GM, move=CLOSE))
    return go_to(request, _url(holder))


@seated
@require_POST
def answer(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    holder.do(Reply.parse({name: request.POST.get(name, "") for name in ("choice", "step")}))
    return go_to(request, _url(holder))


@seated
def shop(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    return editor_for(request, holder, _url(holder)).respond(request)


@seated
@require_POST
def play_next(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    holder.require_gm()
    stories.tale_at(holder.table)
    holder.do(stories.NextStory(story=story_at(request.POST.get("story", ""))))
    return go_to(request, holder.url)
