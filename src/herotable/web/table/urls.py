"""The addresses under a seat's link. Pages refer to them relatively."""

from django.urls import URLPattern, URLResolver, include, path

from herotable.web.builder import experience
from herotable.web.manual import views as manual
from herotable.web.map import views as maps
from herotable.web.table import acting, files, panels, screen, sheets

of_a_seat: list[URLPattern | URLResolver] = [
    path("", screen.page),
    path("stream", screen.stream),
    path("changes", screen.changes),
    path("log", screen.whole_log),
    path("do", acting.do),
    path("house-rules", acting.set_rules),
    path("reissue", acting.reissue),
    path("revoke", acting.revoke),
    path("move", panels.move),
    path("map/", include("herotable.web.map.urls")),
    path("scene/", include("herotable.web.scene.urls")),
    path("menu", panels.menu),
    path("fold", panels.fold),
    path("chart", panels.chart),
    path("odds", panels.odds),
    path("hint", panels.hint),
    path("lookup", manual.lookup),
    path("lookup/search", manual.search),
    path("lookup/section", manual.section),
    path("fighter", panels.fighter),
    path("add", panels.add),
    path("seats", panels.seats),
    path("rules", panels.rules),
    path("campaign", panels.campaign),
    path("prepare", maps.prepare),
    path("more", panels.more),
    path("experience", experience.panel),
    path("build", sheets.build),
    path("edit", sheets.edit),
    path("keep", sheets.keep),
    path("print", sheets.print_sheets),
    path("sheet.toml", sheets.export),
    path("table.json", files.export_table),
    path("log.md", files.export_log),
]


# The GM reaches the same pages as another seat sees them, to look only.
urlpatterns = [*of_a_seat, path("as/<as_seat>/", include(of_a_seat))]
