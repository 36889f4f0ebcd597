// The engine's drawing of a board, to point at with a finger, a mouse or the arrow keys.

import { ZoomIn, ZoomOut } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { BoardMap } from "../engine/battles.ts";
import { beside, describe, nearest, outlineOf, type Spot, spotOf } from "./geometry.ts";

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const SMALLEST_TO_TAP = 0.6; // pixels to a unit of the drawing, in which a place is 34 across
const STRIDE = 12; // a quick stroke is followed in steps of this length, so that it skips no place

interface Props {
  map: BoardMap;
  /** Drawn on the ground, and over the counters. */
  under?: ComponentChildren;
  over?: ComponentChildren;
  /** What a stroke across several places does. Without one, only taps count. */
  stroke?: "paint" | "drag";
  /** The places that were touched, in order. */
  onTouch?(places: string[]): void;
  /** What else there is to say of a place, to someone who cannot see it. */
  tell?(place: string): string;
  /** Where the arrow keys start, and what an enlarged board keeps in sight. */
  start?: string;
}

export function Board({ map, under, over, stroke, onTouch, tell, start }: Props) {
  const drawing = useMemo(() => takenApart(map.html), [map.html]);
  const [isLarge, setLarge] = useState(false);
  const [pointed, setPointed] = useState<{ name: string; start?: string }>();
  const [trail, setTrail] = useState<string[]>([]);
  const gesture = useRef<{ places: string[]; last: DOMPoint }>(undefined);
  const help = useId();
  const cursor = spotOf(map, (pointed?.start === start && pointed?.name) || start || "") ?? (map.places[0] as Spot);

  const sight = useRef<HTMLDivElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: only as it first appears
  useLayoutEffect(() => {
    const scale = sight.current?.querySelector("svg")?.getScreenCTM()?.a ?? 1;
    if (onTouch && !stroke && scale < SMALLEST_TO_TAP) setLarge(true);
  }, []);
  // biome-ignore lint/correctness/useExhaustiveDependencies: it follows whatever is picked
  useLayoutEffect(() => {
    const [box, mark] = [sight.current, sight.current?.querySelector(".cursor")?.getBoundingClientRect()];
    if (!box || !mark || !start) return;
    const { x, y, width, height } = box.getBoundingClientRect();
    box.scrollBy(mark.x + mark.width / 2 - x - width / 2, mark.y + mark.height / 2 - y - height / 2);
  }, [isLarge, start]);

  function follow(event: PointerEvent) {
    const svg = event.currentTarget as SVGSVGElement;
    const to = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM()?.inverse());
    gesture.current ??= { places: [], last: to };
    const { places, last } = gesture.current;
    const steps = Math.ceil(Math.hypot(to.x - last.x, to.y - last.y) / STRIDE) || 1;
    for (let step = 1; step <= steps; step++) {
      const spot = nearest(map, last.x + ((to.x - last.x) * step) / steps, last.y + ((to.y - last.y) * step) / steps);
      if (spot && spot.name !== places.at(-1)) places.push(spot.name);
    }
    gesture.current.last = to;
    setTrail([...places]);
  }
  function begin(event: PointerEvent) {
    gesture.current = undefined;
    if (event.button || !event.isPrimary) return setTrail([]); // a second finger means to zoom
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    follow(event);
  }
  function end(isMeant: boolean) {
    const places = gesture.current?.places ?? [];
    gesture.current = undefined;
    setTrail([]);
    if (!isMeant || !places[0] || (places[1] && !stroke)) return;
    setPointed({ name: places.at(-1) ?? "", start });
    onTouch?.(places);
  }
  function press(event: KeyboardEvent) {
    const way = ARROWS[event.key];
    if (way) setPointed({ name: beside(map, cursor, ...way).name, start });
    else if (event.key === "Enter" || event.key === " ") onTouch?.([cursor.name]);
    else return;
    event.preventDefault();
    const svg = event.currentTarget as Element;
    requestAnimationFrame(() => svg.querySelector(".cursor")?.scrollIntoView({ block: "nearest", inline: "nearest" }));
  }

  const handling = onTouch && {
    role: "application" as const,
    "aria-describedby": help,
    onPointerDown: begin,
    onPointerMove: (event: PointerEvent) => gesture.current && follow(event),
    onPointerUp: () => end(true),
    onPointerCancel: () => end(false),
    onKeyDown: press,
  };
  const holes = map.places.filter((each) => each.terrain === null).map((each) => each.name);
  return (
    <div class={`board-drawing board ${isLarge ? "enlarged" : ""}`} style={drawing.style}>
      <div ref={sight} class="sight">
        <svg
          viewBox={drawing.box}
          role="img"
          aria-label={drawing.label}
          tabindex={0}
          data-stroke={stroke}
          {...handling}
        >
          {stroke === "paint" && <path class="holes" d={outlineOf(map, holes)} />}
          <Drawn html={drawing.ground} />
          {under}
          {stroke && <path class="trail" d={outlineOf(map, stroke === "paint" ? trail : trail.slice(-1))} />}
          <Drawn html={drawing.counters} />
          {over}
          {onTouch && <path class="cursor" d={outlineOf(map, [cursor.name])} />}
        </svg>
      </div>
      <button
        type="button"
        class="icon zoom"
        aria-label="Enlarge the board"
        aria-pressed={isLarge}
        onClick={() => setLarge(!isLarge)}
      >
        {isLarge ? <ZoomOut /> : <ZoomIn />}
      </button>
      {onTouch && (
        <p class="unseen">
          <span id={help}>The arrow keys move over the board, and Enter taps a place.</span>
          <span aria-live="polite">{pointed && `${describe(map, cursor)}. ${tell?.(cursor.name) ?? ""}`}</span>
        </p>
      )}
    </div>
  );
}

/** What the signs of a drawing mean, and with `hasForces` who is where. */
export function BoardKey({ map, hasForces }: { map: BoardMap; hasForces?: boolean }) {
  const { key, caption } = useMemo(() => takenApart(map.html), [map.html]);
  // biome-ignore lint/security/noDangerouslySetInnerHtml: the template escapes all text
  return <div class="board-drawing" dangerouslySetInnerHTML={{ __html: hasForces ? caption : key }} />;
}

function Drawn({ html }: { html: string }) {
  // biome-ignore lint/security/noDangerouslySetInnerHtml: the template escapes all text
  return <g dangerouslySetInnerHTML={{ __html: html }} />;
}

/** So that marks can lie between the ground and the counters. */
function takenApart(html: string) {
  const figure = new DOMParser().parseFromString(html, "text/html").querySelector("figure");
  const svg = figure?.querySelector(".board-view > svg");
  const parts = [...(svg?.children ?? [])];
  const first = parts.findIndex((each) => each.hasAttribute("data-entity"));
  const joined = (some: Element[]) => some.map((each) => each.outerHTML).join("");
  return {
    style: figure?.getAttribute("style") ?? "",
    box: svg?.getAttribute("viewBox") ?? "",
    label: svg?.getAttribute("aria-label") ?? "",
    ground: joined(first < 0 ? parts : parts.slice(0, first)),
    counters: joined(first < 0 ? [] : parts.slice(first)),
    key: figure?.querySelector(".board-key")?.outerHTML ?? "",
    caption: figure?.querySelector("figcaption")?.innerHTML ?? "",
  };
}
