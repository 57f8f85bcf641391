// The page's icons: strokes on a grid of 24, in the colour of the text.
import { html } from './dom.js';
import { shape } from './shapes.js';

const ring = 'M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0';
const speaker = 'M4 9v6h4l5 4V5L8 9z';

const paths = {
  menu: 'M4 6h16M4 12h16M4 18h16',
  more: 'M5 12h.5M12 12h.5M19 12h.5',
  close: 'M6 6l12 12M18 6L6 18',
  check: 'M5 13l5 5 9-11',
  back: 'M15 5l-7 7 7 7',
  next: 'M9 5l7 7-7 7',
  play: 'M7 4l13 8-13 8z',
  undo: 'M8 4L3 9l5 5M3 9h12a5 5 0 0 1 0 11h-4',
  again: 'M20 4v5h-5M20 9a8.5 8.5 0 1 0 0 6',
  hint: 'M10 21h4M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z',
  flag: 'M5 21V4h14l-3 4 3 5H5',
  help: ring + 'M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3c-1 .5-1 1-1 1.7M12 17v.1',
  learn: 'M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1v14',
  puzzle: ring + 'M8 12a4 4 0 1 0 8 0a4 4 0 1 0-8 0M12 12v.1',
  chart: 'M4 4v16h16M8 15l4-5 3 3 5-6',
  trophy: 'M7 4h10v6a5 5 0 0 1-10 0zM7 6H3c0 4 2 5 4 5M17 6h4c0 4-2 5-4 5M12 15v5M8 20h8',
  clock: ring + 'M12 7v5l3 2',
  eye: 'M2 12c5-9 15-9 20 0-5 9-15 9-20 0M10 12a2 2 0 1 0 4 0a2 2 0 1 0-4 0',
  person: 'M8 8a4 4 0 1 0 8 0a4 4 0 1 0-8 0M4 21c1-8 15-8 16 0',
  people: 'M6 8a3 3 0 1 0 6 0a3 3 0 1 0-6 0M2 20c1-7 13-7 14 0M16 5c4 1 4 5 0 6M19 15c2 1 3 3 3 5',
  robot: 'M5 8h14v11H5zM12 8V4M9 13v1M15 13v1M2 12v3M22 12v3',
  search: 'M4 11a7 7 0 1 0 14 0a7 7 0 1 0-14 0M16 16l5 5',
  globe: ring + 'M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18',
  device: 'M7 3h10v18H7zM12 17v.1',
  link: 'M9 15l6-6M11 6l1-1a5 5 0 0 1 7 7l-1 1M13 18l-1 1a5 5 0 0 1-7-7l1-1',
  share: 'M12 15V3M8 7l4-4 4 4M5 12v8h14v-8',
  copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
  download: 'M12 3v12M8 11l4 4 4-4M5 20h14',
  offline: 'M3 3l18 18M2 9a15 15 0 0 1 4-2.700M11 5a15 15 0 0 1 11 4M5.500 13a10 10 0 0 1 4.500-2.500M9 16.500a5 5 0 0 1 6 0M12 20h.1',
  record: 'M6 3h8l5 5v13H6zM10 12h5M10 16h5',
  edit: 'M4 20l1-5L16 4l4 4L9 19z',
  sound: speaker + 'M16 9c2 2 2 4 0 6M19 6c3 4 3 8 0 12',
  muted: speaker + 'M17 10l4 4M21 10l-4 4',
};

/** @typedef {keyof typeof paths} IconName */

/** @param {IconName} name */
export const icon = name => shape('svg', { class: 'icon', viewBox: '0 0 24 24', 'aria-hidden': 'true' }, shape('path', { d: paths[name] }));

/** A button that shows only its icon. @param {IconName} name @param {string} label @param {() => unknown} onclick */
export const iconButton = (name, label, onclick, className = 'ghost') =>
  html('button', { type: 'button', className, ariaLabel: label, title: label, onclick }, icon(name));
