"""Qdrant's own engine behind the few REST routes that Lodegraph uses, for tests.

It only translates: storage, filters and search are the engine's. A field that it does not know is refused, so that no
request passes by being ignored. Usage: qdrant_adapter.py FOLDER PORT, with the key in QDRANT_API_KEY. It ends when its
standard input closes.
"""

import json
import os
import re
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import qdrant_edge as edge

FOLDER = Path(sys.argv[1])
LOCK = threading.Lock()
Update = edge.UpdateOperation
shards = {path.name: edge.EdgeShard.load(str(path)) for path in FOLDER.iterdir() if path.is_dir()}


class Refusal(Exception):
    def __init__(self, status, message):
        super().__init__(message)
        self.status = status


def condition(key, match=None, range=None):
    if range:
        return edge.FieldCondition(key, range=edge.RangeFloat(**range))
    return edge.FieldCondition(key, match=(edge.MatchAny if "any" in match else edge.MatchValue)(**match))


def to_filter(given):
    return given and edge.Filter(**{clause: [condition(**it) for it in items] for clause, items in given.items()})


def record(point, *more):
    fields = {name: getattr(point, name) for name in ("payload", "vector", *more)}
    return {"id": str(point.id), **{name: value for name, value in fields.items() if value is not None}}


def create(name, vectors, hnsw_config):
    def params(size, distance, datatype, on_disk):
        kind = getattr(edge.VectorStorageDatatype, datatype.capitalize())
        return edge.EdgeVectorParams(size, getattr(edge.Distance, distance), on_disk=on_disk, datatype=kind)

    if name in shards:
        raise Refusal(409, f"Collection {name} exists")
    hnsw = edge.HnswIndexConfig(ef_construct=100, full_scan_threshold=10_000, **hnsw_config)
    config = edge.EdgeConfig(vectors=params(**vectors), hnsw_config=hnsw)
    (FOLDER / name).mkdir()
    shards[name] = edge.EdgeShard.create(str(FOLDER / name), config)
    (FOLDER / f"{name}.json").write_text(json.dumps(vectors))
    return True


def describe(name):
    """Only the part of the reply that the product reads."""
    fields = {str(field): {"data_type": "keyword", "points": it.points} for field, it in shards[name].info().payload_schema.items()}
    return {"config": {"params": {"vectors": json.loads((FOLDER / f"{name}.json").read_text())}}, "payload_schema": fields}


def index(field_name, field_schema):
    params = {"type": field_schema} if isinstance(field_schema, str) else dict(field_schema)
    return Update.create_field_index(field_name, {"keyword": edge.KeywordIndexParams}[params.pop("type")](**params))


def upsert(points):
    return Update.upsert_points([edge.Point(it["id"], [float(x) for x in it["vector"]], it["payload"]) for it in points])


def delete(points=None, filter=None):
    return Update.delete_points_by_filter(to_filter(filter)) if filter else Update.delete_points(points)


def retrieve(shard, ids, with_payload=True, with_vector=False):
    return [record(point) for point in shard.retrieve(ids, with_payload, with_vector)]


def count(shard, filter=None, exact=True):
    return {"count": shard.count(edge.CountRequest(exact, to_filter(filter)))}


def scroll(shard, filter=None, offset=None, limit=10, with_payload=True, with_vector=False):
    points, after = shard.scroll(edge.ScrollRequest(offset, limit, to_filter(filter), with_payload, with_vector))
    return {"points": [record(point) for point in points], "next_page_offset": after and str(after)}


def query(shard, query, filter=None, limit=10, with_payload=False):
    nearest = edge.Query.Nearest([float(x) for x in query])
    request = edge.QueryRequest(limit, query=nearest, filter=to_filter(filter), with_payload=with_payload, with_vector=False)
    return {"points": [record(point, "score", "version") for point in shard.query(request)]}


WRITES = {"PUT /index": index, "PUT /points": upsert, "POST /points/delete": delete}
READS = {"POST /points": retrieve, "POST /points/count": count, "POST /points/scroll": scroll, "POST /points/query": query}


def answer(method, url, body):
    if (method, url.path) == ("GET", "/collections"):
        return {"collections": [{"name": name} for name in shards]}
    parts = re.fullmatch(r"/collections/(\w+)(.*)", url.path)
    if not parts:
        raise Refusal(404, "No such route")
    name, route = parts[1], f"{method} {parts[2]}"
    if route == "PUT ":
        return create(name, **body)
    if name not in shards:
        raise Refusal(404, f"No collection {name}")
    if route == "GET ":
        return describe(name)
    if route in READS:
        return READS[route](shards[name], **body)
    shards[name].update(WRITES[route](**body))
    shards[name].flush()
    return {"operation_id": None, "status": "completed" if url.query == "wait=true" else "acknowledged"}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def reply(self):
        start = time.monotonic()
        text = self.rfile.read(int(self.headers.get("content-length", 0)))
        try:
            if self.headers.get("api-key") != os.environ["QDRANT_API_KEY"]:
                raise Refusal(401, "Wrong key")
            with LOCK:
                result = answer(self.command, urlsplit(self.path), json.loads(text or "{}"))
            status, body = 200, {"status": "ok", "result": result}
        except Refusal as refusal:
            status, body = refusal.status, {"status": {"error": str(refusal)}}
        except Exception as error:
            print(self.requestline, repr(error), file=sys.stderr)
            status, body = 400, {"status": {"error": repr(error)}}
        data = json.dumps({**body, "time": time.monotonic() - start}).encode()
        self.send_response(status)
        self.send_header("content-type", "application/json")
        self.send_header("content-length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_PUT = do_POST = reply

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    def handle_error(self, request, address):
        # Tests cut connections on purpose.
        if not isinstance(sys.exc_info()[1], ConnectionError):
            super().handle_error(request, address)


server = Server(("127.0.0.1", int(sys.argv[2])), Handler)
threading.Thread(target=server.serve_forever, daemon=True).start()
print(server.server_port, flush=True)
sys.stdin.read()
os._exit(0)
