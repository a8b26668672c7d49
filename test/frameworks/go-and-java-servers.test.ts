import { test } from "vitest";
import { expectRoutes } from "./support.ts";

test("net/http: patterns, handlers and nested muxes", () =>
  expectRoutes(
    `
//- go.mod
module example.com/farm
//- main.go
package main
import (
	"net/http"
	"example.com/farm/api"
)
const health string = "/health"
type files struct{}
func (files) ServeHTTP(w http.ResponseWriter, r *http.Request) {}
func logged(next http.Handler) http.Handler { return next }
func ping(w http.ResponseWriter, r *http.Request) {}
func page() http.Handler { return nil }
func main() {
	http.HandleFunc(health, ping)
	mux := http.NewServeMux()
	admin := http.NewServeMux()
	admin.HandleFunc("DELETE /cache", func(w http.ResponseWriter, r *http.Request) {})
	mux.HandleFunc("GET /{$}", ping)
	mux.Handle("GET /files/{path...}", &files{})
	mux.Handle("POST example.com/ping", logged(http.HandlerFunc(ping)))
	mux.Handle("/page/", page())
	mux.Handle("/admin/", http.StripPrefix("/admin", logged(admin)))
	mux.Handle("/api/", http.StripPrefix("/api", api.Routes()))
}
//- api/api.go
package api
import "net/http"
type Server struct{}
func (s *Server) show(w http.ResponseWriter, r *http.Request) {}
func Routes() http.Handler {
	mux := http.NewServeMux()
	(&Server{}).add(mux)
	return mux
}
func (s *Server) add(mux *http.ServeMux) { mux.HandleFunc("GET "+"/hives/{id}", s.show) }
`,
    [
      "ANY /health <- ping",
      "GET / <- ping",
      "GET /files/*path <- ServeHTTP",
      "POST /ping <- ping",
      "ANY /page/* <- page",
      "DELETE /admin/cache <- main",
      "GET /api/hives/:id <- show",
    ],
  ));

test("Gin: groups, also where they are passed on", () =>
  expectRoutes(
    `
//- go.mod
module example.com/farm
//- main.go
package main
import (
	"net/http"
	"example.com/farm/hives"
	"example.com/other"
	"github.com/gin-gonic/gin"
)
func ping(c *gin.Context) {}
func main() {
	r := gin.Default()
	r.Handle(http.MethodPut, "/ping", ping)
	v1 := r.Group("/api").Group("v1")
	v1.Any("/files/*name", ping)
	hives.Register(v1.Group("/hives"), r.Group("/admin"))
	other.New().GET("/no", ping)
}
//- hives/hives.go
package hives
import "github.com/gin-gonic/gin"
func list(c *gin.Context) {}
func drop() gin.HandlerFunc { return nil }
func Register(public, private *gin.RouterGroup) {
	public.GET("", list)
	private.Use(list).DELETE("/:id", list, drop())
}
`,
    ["PUT /ping <- ping", "ANY /api/v1/files/*name <- ping", "GET /api/v1/hives <- list", "DELETE /admin/:id <- drop"],
  ));

test("Spring: class prefixes, constants, lists and inheritance", () =>
  expectRoutes(
    `
//- farm/Paths.java
package farm;
public class Paths { static final String API = "/api"; public static final String HIVES = API + "/hives"; }
//- farm/Crud.java
package farm;
import org.springframework.web.bind.annotation.DeleteMapping;
abstract class Crud { @DeleteMapping("/{id}") void remove() {} }
//- farm/Hives.java
package farm;
import org.springframework.web.bind.annotation.*;
@RestController @RequestMapping(Paths.HIVES)
class Hives extends Crud {
  @GetMapping void list() {}
  @PostMapping(value = {"", "/{id:\\\\d+}"}, produces = "text/plain") void add() {}
  @RequestMapping(path = "/x", method = {RequestMethod.PUT, RequestMethod.PATCH}) void save() {}
  @RequestMapping("/**") void rest() {}
}
//- farm/Home.java
package farm;
import org.springframework.web.bind.annotation.GetMapping;
import other.PostMapping;
class Home { @GetMapping("/") void home() {} @PostMapping("/no") void no() {} }
`,
    [
      "GET /api/hives <- list",
      "POST /api/hives <- add",
      "POST /api/hives/:id <- add",
      "PUT /api/hives/x <- save",
      "PATCH /api/hives/x <- save",
      "ANY /api/hives/* <- rest",
      "DELETE /api/hives/:id <- remove",
      "GET / <- home",
    ],
  ));
