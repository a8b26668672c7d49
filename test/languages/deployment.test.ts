import { expect, test } from "vitest";
import { check, graphOf } from "../support/graph.ts";

test("Terraform blocks refer to those of their folder, and to a module's inputs and outputs", () =>
  check(`
//- vpc/main.tf
variable "region" {}
output "id" { value = var.region } # @uses vpc/main.tf::var.region
//- variables.tf
variable "region" {}
data "aws_ami" "base" {}
locals {
  name = "a-\${lookup(var.region, "}")}" # @uses variables.tf::var.region
}
//- main.tf
module "vpc" {
  source = "./vpc" # @imports vpc/main.tf
  region = "var.region" # @uses vpc/main.tf::var.region
}
resource "aws_instance" "web" {
  ami = data.aws_ami.base.id # @uses data.aws_ami.base
  vpc = module.vpc[0].id # @uses module.vpc output.id
  script = <<-EOT
    } \${local.name} # @uses local.name
  EOT
}
output "ip" { value = aws_instance.web[*].ip } # @uses aws_instance.web
//- prod.tfvars
region = "north" # @uses variables.tf::var.region
`));

test("Dockerfile stages build on earlier ones, and copy files", async () => {
  const fixture = `
//- package.json
{}
//- docker/Dockerfile.dev
# Compiles.
FROM --platform=linux node AS Build
RUN <<EOF
FROM decoy AS decoy
EOF
COPY package.json \\
  /app/
FROM build AS node
FROM nginx
COPY --from=1 package.json /app
`;
  const { symbols, edges } = await graphOf(fixture);
  const stages = symbols.filter(({ label }) => label === "CodeResource").sort((a, b) => a.line - b.line);
  expect(stages.map(({ name, line, endLine, doc }) => [name, line, endLine, doc])).toEqual([
    ["Build", 2, 7, "Compiles."],
    ["node", 8, 8, ""],
    ["stage 2", 9, 10, ""],
  ]);
  const links = edges.filter(({ type }) => type === "USAGE" || type === "IMPORTS");
  expect(links.map(({ from, to }) => `${from.name} > ${to.name}`).sort()).toEqual([
    "Dockerfile.dev > package.json",
    "node > Build",
    "stage 2 > node",
  ]);
});

test("CMake's functions, targets and files", () =>
  check(`
//- cmake/Warnings.cmake
function(Set_Warnings target)
endfunction()
//- lib/core.c
int core;
//- lib/CMakeLists.txt
add_library(core STATIC \${CMAKE_CURRENT_SOURCE_DIR}/core.c) # @imports lib/core.c
add_library(shop::core ALIAS core) # @uses core
//- CMakeLists.txt
project(shop)
include(Warnings) # @imports cmake/Warnings.cmake
add_subdirectory(lib) # @imports lib/CMakeLists.txt
#[[ set_warnings(
a) ]] # @calls none
add_executable(\${PROJECT_NAME} main.c)
target_include_directories(shop PRIVATE core) # @uses none
target_link_libraries(shop PRIVATE core m) # @uses core
SET_WARNINGS(shop) # @calls Set_Warnings
`));
