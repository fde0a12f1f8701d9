from urllib.parse import urlencode

from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict


def step(editor, action="preview", file=None, **fields):
    post = QueryDict(urlencode({"action": action, **fields}, doseq=True))
    files = {"file": [SimpleUploadedFile("list.csv", file)]} if file else {}
    return editor.submit(post, MultiValueDict(files))
