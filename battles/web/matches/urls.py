from django.urls import path

from battles.web.matches import views

urlpatterns = [
    path("online/", views.new_match, name="new_match"),
    path("online/pack/", views.download_pack, name="pack_download"),
    path("online/pack/delete/", views.delete_pack, name="pack_delete"),
    path("<int:battle_id>/online/join/<slug:token>/", views.join, name="match_join"),
    path("<int:battle_id>/online/watch/<slug:token>/", views.watch, name="match_watch"),
    path("<int:battle_id>/online/call-off/", views.call_off, name="match_call_off"),
]
