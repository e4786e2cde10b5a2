"""The addresses of a seat's map."""

from django.urls import path

from herotable.web.map import pictures, pointing, views

urlpatterns = [
    path("scene", views.scene),
    path("ground", views.ground),
    path("preview", views.preview),
    path("token", views.token),
    path("thing", views.thing),
    path("plan", views.plan),
    path("chances", views.chances),
    path("point", pointing.point),
    path("setup", views.setup),
    path("file", views.upload),
    path("picture/<digest>", pictures.picture),
    path("portrait", pictures.set_portrait),
]
