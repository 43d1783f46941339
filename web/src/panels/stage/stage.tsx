import { Eye } from "lucide";
import { useLayoutEffect, useRef } from "preact/hooks";
import { viewActions } from "../../actions/view";
import { Menu } from "../controls/menu";
import { DrawSettings, FirstSteps, Hint, NoTrain } from "./guidance";
import { ConnectionBanner, NoticeStack } from "./notices";
import { Readout } from "./readout";

const viewMenu = [
  [viewActions.frameSelection, viewActions.frameAll],
  [viewActions.ground, viewActions.pylons, viewActions.platforms],
  [viewActions.metres, viewActions.centimetres],
  [viewActions.kilometresAnHour, viewActions.centimetresASecond],
];

/** The viewport, and what floats over it. The viewport draws itself, and is only given its place here. */
export function Stage({ viewport }: { viewport: HTMLElement }) {
  const stage = useRef<HTMLElement>(null);
  useLayoutEffect(() => stage.current?.prepend(viewport), [viewport]);

  return (
    <main ref={stage} class="stage">
      <div class="corner top-left">
        <Menu label="View" icon={Eye} groups={viewMenu} class="chip" />
        <DrawSettings />
      </div>
      <div class="corner top-right">
        <Readout />
        <NoTrain />
      </div>
      <div class="corner bottom">
        <NoticeStack />
        <ConnectionBanner />
        <Hint />
      </div>
      <FirstSteps />
    </main>
  );
}
