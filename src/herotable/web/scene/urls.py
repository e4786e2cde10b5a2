"""The addresses of the scene's panels."""

from django.urls import path

from herotable.web.scene import panels

urlpatterns = [
    path("", panels.front),
    path("roll", panels.roll),
    path("handouts", panels.handouts),
    path("ending", panels.ending),
    path("recap", panels.recap),
]
