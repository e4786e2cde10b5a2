"""The addresses under /stories/."""

from django.urls import path

from herotable.web.stories import between, shelf

urlpatterns = [
    path("", shelf.front),
    path("upload/", shelf.upload),
    path("s/<token>/", between.page),
    path("s/<token>/close", between.close),
    path("s/<token>/answer", between.answer),
    path("s/<token>/shop", between.shop),
    path("s/<token>/next", between.play_next),
    path("<slug:key>/", shelf.cover),
    path("<slug:key>/start/", shelf.start),
    path("<slug:key>/build/", shelf.build),
    path("<slug:key>/map/", shelf.draw_map),
    path("<slug:key>/export/", shelf.export),
    path("<slug:key>/delete/", shelf.discard),
]
