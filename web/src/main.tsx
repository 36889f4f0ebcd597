import { render } from "preact";
import { followLink } from "./project/intake.ts";
import { keepProjects, openLatest } from "./project/library.ts";
import { App } from "./shell/App.tsx";
import { workOffline } from "./shell/release.ts";
import "./styles/index.css";

keepProjects();
if (!(await followLink())) await openLatest();
addEventListener("hashchange", followLink);
followLink(); // one may have been followed meanwhile
render(<App />, document.body);
workOffline();
