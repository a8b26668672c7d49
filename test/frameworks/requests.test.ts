import { test } from "vitest";
import { expectRequests } from "./support.ts";

const SERVER = `
//- server/main.py
from fastapi import FastAPI
app = FastAPI()
@app.get("/api/hives")
@app.post("/api/hives")
@app.get("/api/hives/{id}")
@app.delete("/api/hives/{id}")
@app.get("/api/hives/mine")
@app.get("/api/files/{rest:path}")
@app.get("/{rest:path}")
def serve(): pass
`;

test("fetch: templates, constants, options and the most specific route", () =>
  expectRequests(
    `${SERVER}
//- web/paths.ts
export const API = process.env.API ?? "http://localhost:8000/api";
//- web/client.ts
import { API } from "./paths";
function list(page) { return fetch(\`\${API}/hives?page=\${page}\`); }
function one(id) { return window.fetch(API + "/hives/" + id); }
function mine() { return fetch(new URL("/api/hives/mine", location.origin)); }
function drop(id) { const options = { method: "delete" }; return fetch(new Request(\`/api/hives/\${id}\`, options)); }
function query(text) { return fetch(\`/api/hives\${text}\`, { headers: {} }); }
function file() { return fetch("/api/files/a/b.txt"); }
function based() { return fetch(\`\${process.env.BASE}/hives/mine\`); }
function anyMethod(options) { return fetch("/api/hives", options); }
function wrongMethod() { return fetch("/api/hives", { method: "PUT" }); }
function foreign() { return fetch("https://elsewhere.io/hives/mine"); }
function missing() { return fetch("/api/wasps"); }
function shadowed(fetch) { return fetch("/api/hives"); }
`,
    [
      "list -> GET /api/hives",
      "one -> GET /api/hives/:id",
      "mine -> GET /api/hives/mine",
      "drop -> DELETE /api/hives/:id",
      "query -> GET /api/hives",
      "file -> GET /api/files/*rest",
      "based -> GET /api/hives/mine ?",
      "anyMethod -> GET /api/hives ?",
      "anyMethod -> POST /api/hives ?",
    ],
  ));

test("axios: instances keep their base URL across files", () =>
  expectRequests(
    `${SERVER}
//- web/api.ts
import axios, { type AxiosInstance } from "axios";
export const api: AxiosInstance = axios.create({ baseURL: "/api" });
function plain() { return axios.post("/api/hives", {}); }
function configured() { return axios({ url: "/api/hives/1", method: "DELETE" }); }
function given(client: AxiosInstance) { return client.get("/hives/mine"); }
//- web/hives.ts
import { api } from "./api";
async function one(id: string) { await api.get<string>(\`hives/\${id}\`); }
function called() { return api("/hives"); }
function decoy(cache: Map<string, string>) { return cache.get("/api/hives"); }
`,
    [
      "plain -> POST /api/hives",
      "configured -> DELETE /api/hives/:id",
      "given -> GET /api/hives/mine ?",
      "one -> GET /api/hives/:id",
      "called -> GET /api/hives",
    ],
  ));

test("requests and httpx: every kind of format", () =>
  expectRequests(
    `${SERVER}
//- jobs/settings.py
BASE = "http://hives:8000"
ONE = BASE + "/api/hives/{id}"
//- jobs/sync.py
import httpx
import requests
from requests import post as send
from settings import BASE, ONE
def f_string(id): requests.get(f"{BASE}/api/hives/{id}")
def percent(id): requests.delete("%s/api/hives/%d" % (BASE, id))
def formatted(id): requests.request("DELETE", url=ONE.format(id=id))
def renamed(): send(BASE + "/api" + "/hives")
def session():
    with requests.Session() as s:
        s.get(BASE + "/api/hives/mine")
class Client:
    def __init__(self):
        self.http = httpx.AsyncClient(base_url=BASE + "/api")
    async def all(self): await self.http.get("/hives")
def decoy(table): table.get("/api/hives")
`,
    [
      "f_string -> GET /api/hives/:id",
      "percent -> DELETE /api/hives/:id",
      "formatted -> DELETE /api/hives/:id",
      "renamed -> POST /api/hives",
      "session -> GET /api/hives/mine",
      "all -> GET /api/hives",
    ],
  ));

test("net/http clients and Feign", () =>
  expectRequests(
    `${SERVER}
//- client.go
package client
import (
	"fmt"
	"net/http"
)
const base = "http://127.0.0.1:8000"
type Client struct { url string; http *http.Client }
func List() { http.Get(base + "/api/hives") }
func (c *Client) Add() { c.http.Post(c.url+"/api/hives", "text/plain", nil) }
func Drop(id int) { http.NewRequestWithContext(nil, http.MethodDelete, fmt.Sprintf("%s/api/hives/%d", base, id), nil) }
func Decoy(r *http.Request) { r.Header.Get("/api/hives") }
//- Hives.java
import org.springframework.web.bind.annotation.GetMapping;
@FeignClient(name = "hives", path = "/api")
interface Hives { @GetMapping("/hives/{id}") String one(int id); }
`,
    ["List -> GET /api/hives", "Add -> POST /api/hives", "Drop -> DELETE /api/hives/:id", "one -> GET /api/hives/:id"],
  ));

test("a path that is handed to the project's own helper is a guess", () =>
  expectRequests(
    `${SERVER}
//- web/api.ts
export function send(path: string, options?: RequestInit) { return fetch(\`/api\${path}\`, options); }
export const api = { delete: (path: string) => send(path, { method: "DELETE" }) };
export function navigate(path: string) {}
//- web/hives.ts
import { api, navigate, send } from "./api";
function list() { return send("/hives"); }
function add() { return send("/hives", { method: "POST" }); }
function drop(id) { return api.delete(\`/hives/\${id}\`); }
function leave() { navigate("/hives"); }
`,
    ["list -> GET /api/hives ?", "add -> POST /api/hives ?", "drop -> DELETE /api/hives/:id ?"],
  ));
