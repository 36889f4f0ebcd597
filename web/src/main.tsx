import { render } from "preact";
import { followLink } from "./project/intake.ts";
import { keepProjects, openLatest } from "./project/library.ts";
import { storeWhatWasLeft } from "./project/unstored.ts";
import { App } from "./shell/App.tsx";
import { followHistory } from "./shell/place.ts";
import { workOffline } from "./shell/release.ts";
import "./styles/index.css";

await storeWhatWasLeft().catch(() => {}); // a browser that stores nothing has nothing left
keepProjects();
if (!(await followLink())) await openLatest();
followHistory();
addEventListener("hashchange", followLink);
followLink(); // one may have been followed meanwhile
render(<App />, document.body);
workOffline();
