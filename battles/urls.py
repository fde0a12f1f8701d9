from django.urls import include, path

from battles.web.battle import printing, views
from battles.web.melee import views as melee

urlpatterns = [
    path("", include("battles.web.lobby.urls")),
    path("", include("battles.web.matches.urls")),
    path("<int:battle_id>/board/", include("battles.web.board.urls")),
    path("<int:battle_id>/", views.battle_page, name="battle"),
    path("melee/", melee.open_aid, name="melee"),
    path("<int:battle_id>/melee/", melee.battle_aid, name="melee_aid"),
    path("<int:battle_id>/sheet/", printing.battle_sheet, name="battle_sheet"),
    path("<int:battle_id>/table/", include("battles.web.table.urls")),
    path("<int:battle_id>/dice/", views.dice_page, name="battle_dice"),
    path("<int:battle_id>/", include("battles.web.stories.urls")),
    path("<int:battle_id>/", include("battles.web.meetings.urls")),
    path("<int:battle_id>/poll/", views.poll, name="battle_poll"),
    path("<int:battle_id>/report/<slug:side_key>/", views.result_form, name="battle_report"),
    path("<int:battle_id>/ruling/", views.result_form, name="battle_ruling"),
    path("<int:battle_id>/do/<slug:action>/", views.act, name="battle_act"),
]
