"""Every address that the server answers."""

from django.urls import include, path

from herotable.web import figures, home, joining, sharing
from herotable.web.api import api
from herotable.web.serving import guards

urlpatterns = [
    path("", home.home),
    path("healthz", home.health),
    path("address", sharing.set_address),
    path("phone/", sharing.own_phone),
    path("phone/<signed>", sharing.let_in),
    path("tables/new/", home.new_table),
    path("tables/quick/", home.quick_fight),
    path("tables/import/", home.import_table),
    path("tables/<int:id>/", home.resume),
    path("tables/<int:id>/delete/", home.delete_table),
    path("characters/", include("herotable.web.characters")),
    path("figures/<slug:written>.svg", figures.bust),
    path("join/<token>/", joining.join),
    path("s/<token>/", include("herotable.web.table.urls")),
    path("api/v1/", api.urls),
    path("lab/", include("herotable.web.lab.urls")),
    path("stories/", include("herotable.web.stories.urls")),
]

handler400 = guards.bad_request
handler404 = guards.not_found
handler500 = guards.broken
