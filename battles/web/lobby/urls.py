from django.urls import path

from battles.web.lobby import links, views

LOBBY = "<int:battle_id>/lobby/"
SEAT = LOBBY + "seats/<slug:side_key>/"

urlpatterns = [
    path("new/", views.new_game, name="new_game"),
    path(LOBBY, views.lobby, name="table_lobby"),
    path(LOBBY + "poll/", views.poll, name="table_lobby_poll"),
    path(LOBBY + "start/", views.start, name="table_start"),
    path(LOBBY + "call-off/", views.call_off, name="table_call_off"),
    path(LOBBY + "add/", views.add_seat, name="table_add_seat"),
    path(SEAT + "remove/", views.remove_seat, name="table_remove_seat"),
    path(SEAT + "force/", views.force, name="table_seat_force"),
    path(SEAT + "list/", views.full_list, name="table_seat_list"),
    path(SEAT + "give/", links.offer_seat, name="table_offer_seat"),
    path("<int:battle_id>/join/<slug:token>/", links.join, name="table_join"),
    path("<int:battle_id>/watch/<slug:token>/", links.watch, name="table_watch"),
    path("<int:battle_id>/seat/<slug:token>/", links.take_seat, name="table_take_seat"),
]
