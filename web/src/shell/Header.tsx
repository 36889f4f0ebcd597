import { batch } from "@preact/signals";
import {
  BookOpen,
  ChartBar,
  ChevronDown,
  Dices,
  LayoutGrid,
  PenLine,
  Printer,
  Share2,
  SlidersHorizontal,
  Swords,
} from "lucide-preact";
import { useState } from "preact/hooks";
import { settings } from "../project/workspace.ts";
import { Examples } from "./Examples.tsx";
import { toggleManual } from "./Manual.tsx";
import { Projects } from "./Projects.tsx";
import { manualPage, TABS, tab } from "./place.ts";
import { Share } from "./Share.tsx";

const LOOKS = {
  rules: ["Rules", SlidersHorizontal],
  write: ["Write", PenLine],
  battle: ["Battle", Swords],
  odds: ["Odds", ChartBar],
  play: ["Play", Dices],
  print: ["Print", Printer],
} as const;

const DIALOGS = { Projects, Examples, Share };

export function Header() {
  const [open, setOpen] = useState<keyof typeof DIALOGS>();
  const Opened = open && DIALOGS[open];
  return (
    <header class="top">
      <h1>
        <img src="icon.svg" alt="" width="28" height="28" />
        <span>Cupola</span>
      </h1>
      <button type="button" class="project" aria-haspopup="dialog" onClick={() => setOpen("Projects")}>
        <span class="unseen">Projects: </span>
        <span>{settings.value.name}</span>
        <ChevronDown />
      </button>
      <nav aria-label="Main">
        {TABS.map((each) => {
          const [name, Icon] = LOOKS[each];
          const choose = () => {
            batch(() => {
              tab.value = each;
              if (matchMedia("(width < 56rem)").matches) manualPage.value = ""; // there it takes the whole screen
            });
          };
          return (
            <button
              key={each}
              type="button"
              data-tab={each}
              aria-current={tab.value === each && "page"}
              onClick={choose}
            >
              <Icon />
              {name}
            </button>
          );
        })}
      </nav>
      <div class="tools">
        <button type="button" onClick={() => setOpen("Examples")}>
          <LayoutGrid />
          <span>Examples</span>
        </button>
        <button type="button" aria-expanded={!!manualPage.value} onClick={toggleManual}>
          <BookOpen />
          <span>Manual</span>
        </button>
        <button type="button" class="share" onClick={() => setOpen("Share")}>
          <Share2 />
          <span>Share</span>
        </button>
      </div>
      {Opened && <Opened onClose={() => setOpen(undefined)} />}
    </header>
  );
}
