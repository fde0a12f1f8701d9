from django.urls import path

from battles.web.table import views

urlpatterns = [
    path("", views.table_page, name="table"),
    path("screen/", views.table_page, {"is_screen": True}, name="table_screen"),
    path("card/", views.printable_card, name="table_card"),
    path("card/<slug:side_key>/", views.pass_the_phone, name="table_pass"),
    path("do/<slug:action>/", views.act, name="table_act"),
]
