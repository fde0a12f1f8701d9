from django.urls import path

from battles.web.board import views

urlpatterns = [
    path("", views.board, name="match"),
    path("act/", views.act, name="match_act"),
]
