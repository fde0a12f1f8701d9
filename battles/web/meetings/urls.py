from django.urls import path

from battles.web.meetings import views

urlpatterns = [
    path("meeting/", views.poll, name="meeting_poll"),
    path("meeting/<slug:action>/", views.act, name="meeting_act"),
]
