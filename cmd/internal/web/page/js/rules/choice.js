// Choosing a policy.

import { recall } from '../lib/memory.js';
import { select } from '../lib/widgets.js';

/** @import {Setup} from '../types.js' */

/**
 * Returns the policy that was last coached here, or else the one from the settings.
 * @param {Setup} setup
 */
export function currentPolicy(setup) {
  return setup.policies.find(({ name }) => name === recall('policy'))?.name ?? setup.default.policy;
}

/**
 * @param {string} name
 * @param {Setup} setup
 * @param {string} [chosen]
 */
export function policySelect(name, setup, chosen = currentPolicy(setup)) {
  return select(name, setup.policies.map((policy) => [policy.name, policy.built_in ? `${policy.name} (built in)` : policy.name]), chosen);
}
