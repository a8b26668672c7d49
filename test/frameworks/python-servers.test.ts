import { test } from "vitest";
import { expectRoutes } from "./support.ts";

test("FastAPI: prefixes of routers, includes, settings and factories", () =>
  expectRoutes(
    `
//- farm/__init__.py
//- farm/config.py
class Settings:
    API: str = "/api"
settings = Settings()
//- farm/hives.py
import fastapi
from fastapi import APIRouter
router = APIRouter(prefix="/hives")
a = APIRouter()
b: APIRouter = APIRouter()
@router.get("/{hive_id}/{rest:path}")
def read(): pass
@a.api_route("/x", methods=["put", "POST"])
def write(): pass
@b.delete(path="")
def drop(): pass
router.include_router(a, prefix="/a")
router.include_router(b, prefix="/b")
def frames() -> APIRouter:
    made = fastapi.APIRouter(prefix="/frames")
    @made.get("/")
    def frame(): pass
    return made
//- farm/main.py
import os
from fastapi import FastAPI
from mock import patch, thing
from . import hives
from .config import settings
def create():
    app = FastAPI()
    app.include_router(hives.router, prefix=f"{settings.API}/v1")
    app.include_router(hives.frames(), prefix=os.environ["P"])
    app.add_api_route("/ping", create)
@thing.get("/no")
@patch("/no")
def decoy(): pass
`,
    [
      "GET /api/v1/hives/:hive_id/*rest <- read",
      "PUT /api/v1/hives/a/x <- write",
      "POST /api/v1/hives/a/x <- write",
      "DELETE /api/v1/hives/b <- drop",
      "GET /{?}/frames <- frame",
      "GET /ping <- create",
    ],
  ));

test("Flask: a prefix at registration replaces the blueprint's own", () =>
  expectRoutes(
    `
//- site_/__init__.py
from flask import *
def create_app():
    app = Flask(__name__)
    from site_.views import hives, frames, inner
    app.register_blueprint(hives)
    app.register_blueprint(frames, url_prefix="/v2")
    hives.register_blueprint(inner)
    @app.route("/")
    def home(): pass
    return app
//- site_/views.py
from flask import Blueprint
from flask.views import MethodView
hives = Blueprint("hives", __name__, url_prefix="/hives")
frames = Blueprint("frames", __name__, url_prefix="/frames")
inner = Blueprint("inner", __name__, url_prefix="/<int:id>")
alone = Blueprint("alone", __name__, url_prefix="/alone")
@hives.route("/<int:id>", methods=("GET", "POST"))
def hive(id): pass
@inner.put("/<path:rest>")
def deep(): pass
@alone.get("/x")
def lone(): pass
class Frame(MethodView):
    def get(self): pass
    def delete(self): pass
view = Frame.as_view("frame")
frames.add_url_rule("/f", view_func=view)
`,
    [
      "GET / <- home",
      "GET /hives/:id <- hive",
      "POST /hives/:id <- hive",
      "PUT /hives/:id/*rest <- deep",
      "GET /alone/x <- lone",
      "GET /v2/f <- get",
      "DELETE /v2/f <- delete",
    ],
  ));

test("Django: includes, class-based views, method decorators and view sets", () =>
  expectRoutes(
    `
//- manage.py
//- project/urls.py
from django.urls import include, path, re_path
from hives import views
extra = [path("x/", views.plain)]
urlpatterns = [
    path("hives/", include("hives.urls")),
    path("extra/", include(extra)),
    path("inline/", include(([path("y/", views.save)], "inline"))),
    re_path(r"^old/(?P<year>[0-9]{4})/$", views.plain),
]
//- hives/__init__.py
//- hives/urls.py
from django.contrib.auth.decorators import login_required
from django.urls import include, path
from rest_framework.routers import DefaultRouter
from . import views
router = DefaultRouter()
router.register(r"jars", views.Jars)
urlpatterns = [
    path("<int:pk>/", login_required(views.Hive.as_view())),
    path("", views.Hives.as_view()),
    path("api/", include(router.urls)),
]
//- hives/views.py
from django.views import View, generic
from django.views.decorators.http import require_POST
from rest_framework import viewsets
from rest_framework.decorators import action
def plain(request): pass
@require_POST
def save(request): pass
class Base(View):
    def get(self, request): pass
class Hive(Base):
    def post(self, request): pass
class Hives(generic.ListView): pass
class Jars(viewsets.ReadOnlyModelViewSet):
    def list(self, request): pass
    @action(detail=True, methods=["post"])
    def seal(self, request, pk=None): pass
`,
    [
      "ANY /extra/x <- plain",
      "POST /inline/y <- save",
      "ANY /old/:year <- plain",
      "GET /hives/:pk <- get",
      "POST /hives/:pk <- post",
      "GET /hives <- Hives",
      "GET /hives/api/jars <- list",
      "GET /hives/api/jars/:pk <- Jars",
      "POST /hives/api/jars/:pk/seal <- seal",
    ],
  ));

test("Django: every entry of a long included list takes the prefix", () => {
  const names = Array.from({ length: 20 }, (_, i) => `p${i}`);
  return expectRoutes(
    `
//- urls.py
from django.urls import include, path
def view(request): pass
many = [${names.map((name) => `path("${name}/", view)`).join(", ")}]
urlpatterns = [path("all/", include(many))]
`,
    names.map((name) => `ANY /all/${name} <- view`),
  );
});
