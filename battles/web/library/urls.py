from django.urls import path

from battles.web.library import views

urlpatterns = [
    path("", views.library, name="library"),
    path("new/", views.new, name="library_new"),
    path("samples/<slug:faction>/", views.sample, name="library_sample"),
    path("<int:list_id>/", views.cards, name="library_list"),
    path("<int:list_id>/edit/", views.edit, name="library_edit"),
    path("<int:list_id>/duplicate/", views.duplicate, name="library_duplicate"),
    path("<int:list_id>/delete/", views.delete, name="library_delete"),
    path("<int:list_id>.csv", views.download, name="library_csv"),
]
