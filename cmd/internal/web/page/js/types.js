// The objects of the JSON API, as docs/api.md describes them.

/**
 * @typedef {'white' | 'black'} Colour
 * @typedef {'play' | 'watch' | 'study' | 'assist'} Kind
 * @typedef {{name: string, label: string, coachable: boolean, policy?: string}} Player
 * @typedef {{player: string, policy: string, label: string, coachable: boolean}} Seat
 * @typedef {{name: string, summary: string, built_in: boolean}} PolicyEntry
 * @typedef {{players: Player[], policies: PolicyEntry[], default: Seat, habits: {id: string, text: string}[]}} Setup
 * @typedef {{uci: string, san: string}} Move
 * @typedef {Move & {fen: string, number: number, side: Colour, check?: string, spoken: string}} Step
 * @typedef {{cp?: number, mate?: number, text: string}} Score
 * @typedef {Step & {score?: Score, comment?: string, explained: boolean}} Played
 * @typedef {{score: Score, bonus?: number, line: Step[]}} Variant
 * @typedef {{depth: number, nodes: number, variants: Variant[]}} Progress
 * @typedef {{ply: number, fen: string, turn: Colour, check?: string, legal: Move[], decision?: Decision}} Position
 * @typedef {{id: string, title: string, kind: Kind, plies: number, fen: string, result: string, updated: string}} GameEntry
 */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string} title
 * @property {Kind} kind
 * @property {Seat} white
 * @property {Seat} black
 * @property {{name: string, value: string}[]} tags
 * @property {string} start
 * @property {Played[]} moves
 * @property {Position} position
 * @property {'human' | 'bot' | ''} to_move
 * @property {string} result
 * @property {string} [reason]
 * @property {{white_ms: number, black_ms: number, running: Colour | ''}} [clock]
 */

/**
 * @typedef {{squares?: string[], arrows?: string[]}} Marked
 * @typedef {Marked & {text: string, conclusion: string, rule?: string, premises?: Argument[], defeats?: Argument[]}} Argument
 * @typedef {{move: Move, argument: Argument}} Argued
 * @typedef {{move: Move, reason: string, text: string, argument?: Argument}} WhyNot
 */

/**
 * @typedef {object} Decision
 * @property {string} fen
 * @property {string} policy
 * @property {string} decided_by
 * @property {number} depth
 * @property {string} [problem]
 * @property {Move} move
 * @property {Score} [score]
 * @property {string} summary
 * @property {Argument} [argument]
 * @property {Argued[]} suggested
 * @property {Argued[]} rejected
 * @property {Move[]} candidates
 * @property {Move[]} [cut]
 * @property {(Argued & {bonus: number})[]} preferences
 * @property {{name: string, text: string, argument?: Argument}[]} controls
 * @property {Variant[]} variants
 * @property {Variant} [missed]
 * @property {Variant & {move: Move, argument?: Argument}} [override]
 */

/**
 * @typedef {{name: string, sentence: string, text: string, strict: boolean, line: number, used: boolean}} Rule
 * @typedef {{severity: string, file: string, line: number, column: number, message: string, suggestion?: string}} Diagnostic
 * @typedef {{word: string, kind: string, insert: string, help: string}} Word
 * @typedef {{id: string, verdict: string, fen: string, move: Move, holds: boolean, held?: boolean, text: string}} Lesson
 * @typedef {'play' | 'avoid' | 'search'} Aim
 * @typedef {Marked & {id: string, text: string, ticked: boolean, main: boolean}} Reason
 * @typedef {{name: string, sentence: string, text: string, fits: Move[], change: Change}} Draft
 * @typedef {{here?: {before: Decision, after: Decision, changed: boolean, learned?: boolean, text: string}, lessons: Lesson[]}} Preview
 * @typedef {{policy: Policy, game?: Game}} Changed
 */

/**
 * @typedef {object} Policy
 * @property {string} name
 * @property {boolean} built_in
 * @property {string} revision
 * @property {string} text
 * @property {Rule[]} rules
 * @property {Diagnostic[]} diagnostics
 * @property {{summary: string, time: string}[]} history
 * @property {number} lessons
 */

/**
 * @typedef {object} Change
 * @property {'add' | 'delete' | 'replace' | 'undo'} action
 * @property {string} [text]
 * @property {string} [above]
 * @property {string} [rule]
 * @property {string} [revision]
 * @property {string} [objection]
 * @property {string} [game]
 * @property {number} [ply]
 * @property {string} [when]
 */

/**
 * @typedef {object} Comparison
 * @property {string} id
 * @property {string} policy
 * @property {'running' | 'done' | 'stopped' | 'failed'} state
 * @property {{stage: string, done: number, total: number}} progress
 * @property {string} [error]
 * @property {{head: string[], rows: string[][]}} [table]
 * @property {string} [report]
 */

/** @typedef {{title: string, section: string, element: HTMLElement}} View What a route shows. */

export {};
