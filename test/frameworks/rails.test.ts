import { test } from "vitest";
import { expectRoutes } from "./support.ts";

test("resources, scopes and concerns lead to controllers' actions", () =>
  expectRoutes(
    `
//- config/routes.rb
Rails.application.routes.draw do
  root "hives#index"
  concern :sealable do
    post :seal, on: :member
  end
  match "/old(/:page)" => "hives#index", via: [:get, :post]
  namespace :admin do
    resources :hives, only: %i[index update], concerns: :sealable do
      collection { get :empty }
      resource :queen, only: :show
      resources :batteries, only: [:create, :destroy], shallow: true
    end
  end
  scope "/v1" do
    draw :extra
  end
end
//- config/routes/extra.rb
get "status", to: "hives#index"
//- app/controllers/hives_controller.rb
class HivesController
  def index; end
  def other; get "/no"; end
end
//- app/controllers/admin/hives_controller.rb
module Admin
  class Base
    def update; end
  end
  class HivesController < Base
    def seal; end
    def empty; end
  end
end
//- app/controllers/admin/queens_controller.rb
class Admin::QueensController
  def show; end
end
`,
    [
      "GET / <- index",
      "GET /old <- index",
      "POST /old <- index",
      "GET /admin/hives",
      "PATCH /admin/hives/:id <- update",
      "PUT /admin/hives/:id <- update",
      "POST /admin/hives/:id/seal <- seal",
      "GET /admin/hives/empty <- empty",
      "GET /admin/hives/:hive_id/queen <- show",
      "POST /admin/hives/:hive_id/batteries",
      "DELETE /admin/batteries/:id",
      "GET /v1/status <- index",
    ],
  ));
