import { test } from "vitest";
import { expectRoutes } from "./support.ts";

test("attribute routes: tokens, inheritance and absolute templates", () =>
  expectRoutes(
    `
//- Controllers.cs
using Microsoft.AspNetCore.Mvc;
namespace Farm;
[Route("api/[controller]")]
public abstract class ApiController : ControllerBase {}
public class HivesController : ApiController {
  [HttpGet] public void List() {}
  [HttpPut("{id:int}")] public void Save() {}
  [HttpPost, Route("[action]")] public void SwarmAsync() {}
  [Route("any/{*rest}")] public void Any() {}
  const string Probe = "~/health";
  [HttpGet(Probe)] public void Health() {}
}
public abstract class Crud : ControllerBase { [HttpDelete("{id}")] public void Drop() {} }
[Route("[controller]")]
public class JarsController : Crud {}
public class HomeController : Controller { [HttpGet] public void Index() {} }
`,
    [
      "GET /api/Hives <- List",
      "PUT /api/Hives/:id <- Save",
      "POST /api/Hives/Swarm <- SwarmAsync",
      "ANY /api/Hives/any/*rest <- Any",
      "GET /health <- Health",
      "DELETE /Jars/:id <- Drop",
    ],
  ));

test("minimal APIs: groups, also through extension methods", () =>
  expectRoutes(
    `
//- Program.cs
var builder = WebApplication.CreateBuilder(args);
var app = builder.Build();
app.MapGet("/", () => "hello");
var api = app.MapGroup("/api").RequireAuthorization();
api.MapPost("/jars", Hives.Show);
api.MapGroup("/hives").MapHives();
//- Hives.cs
public static class Hives {
  public static RouteGroupBuilder MapHives(this RouteGroupBuilder group) {
    group.MapGet("/{id}", Show);
    return group;
  }
  public static void Show() {}
}
`,
    ["GET / <- Program.cs", "POST /api/jars <- Show", "GET /api/hives/:id <- Show"],
  ));
