from django.urls import path

from battles.web.stories import views

urlpatterns = [
    path("stories/", views.stories_page, name="battle_stories"),
    path("stories/mine/", views.write, name="battle_story"),
    path("stories/<int:story_id>/remove/", views.remove, name="battle_story_remove"),
    path("photos/<int:photo_id>/", views.photo, name="battle_photo"),
]
