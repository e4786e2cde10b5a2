"""The lab's addresses, under /lab/."""

from django.urls import path

from herotable.web.lab import views

urlpatterns = [
    path("", views.front),
    path("encounter/", views.encounter),
    path("paste/<rulebook>/", views.paste),
    path("table/<key>/", views.table),
    path("answers/<id>/", views.progress),
    path("answers/<id>/cancel/", views.cancel),
    path("answers/<id>/chart-<int:number>.svg", views.chart),
    path("answers/<id>/tables.csv", views.csv),
    path("<path:path>/", views.ask),
]
