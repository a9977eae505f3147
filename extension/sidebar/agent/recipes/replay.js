/** How far a replay has come. It lives in the panel's memory, which outlasts the background and the host, and is never stored. */

/** @import {Extracted, RecipeReached, RecipeRun, ShownRecipe} from "../../../shared/protocol.js" */
/** @typedef {Pick<RecipeRun, "id" | "values" | "reviewed" | "temporary"> & {mode: import("../modes.js").Mode}} Order */

/** A step that brings the host down would otherwise do so for ever. */
const TRIES_AT_ONE_STEP = 3;

export class Replay {
  /** The user has stopped it. */
  dropped = false;
  /** @type {Extracted[]} */
  extracted = [];
  /** @type {{start: number, unsure: boolean, tab: number | null}} */
  #progress = { start: 0, unsure: false, tab: null };
  #tries = 0;
  #order;

  /**
   * @param {ShownRecipe["recipe"]} recipe
   * @param {Order} order
   */
  constructor(recipe, order) {
    this.recipe = recipe;
    this.mode = order.mode;
    this.#order = order;
  }

  get canGoOn() {
    return !this.dropped && this.#tries < TRIES_AT_ONE_STEP;
  }

  /** The request that runs what is left. */
  next() {
    this.#tries++;
    return { ...this.#order, ...this.#progress };
  }

  /** @param {RecipeReached} reached */
  reached({ step, state, tab, extracted }) {
    this.extracted = [...this.extracted, ...extracted];
    if (state === "done") this.#tries = 0;
    this.#progress = { start: state === "done" ? step + 1 : step, unsure: state === "begun", tab: tab ?? this.#progress.tab };
  }
}
