import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/components.css";
import { render } from "preact";
import { App, startApp } from "./app/app.tsx";

startApp();
render(<App />, document.getElementById("app") as HTMLElement);
