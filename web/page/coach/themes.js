// The sheet in which a theme of puzzles is chosen.
/** @import { Theme } from '../types.js' */
import { button } from '../dom.js';
import { closeSheets, showSheet } from '../sheet.js';
import { t } from '../site.js';

/** @param {Theme[]} themes @param {(value: string) => unknown} choose */
export function offerThemes(themes, choose) {
  showSheet(t('puzzle.practise'), ...themes.map(({ value, name, chosen }) => {
    const choice = button(name, () => {
      closeSheets();
      choose(value);
    }, chosen ? 'item primary' : 'item');
    choice.ariaPressed = String(chosen);
    return choice;
  }));
}
