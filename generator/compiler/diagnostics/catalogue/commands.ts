// What one command finds in its own input, or in the files that it would write.
import type { Catalogue } from '../entry.js';

export const COMMANDS = {
  'resource-exists': {
    message: 'The resource <name> already exists',
    cause:
      'An import does not replace a resource unless it is told to, since your edits to it would be lost.',
    example: {
      'products/shop/Gadget.yaml':
        'name: Gadget\nbase_url: gadgets\nproperties: [{ name: name, type: String }]',
      'upstream/shop/product.yaml':
        "name: Shop\nversions: [{ name: ga, base_url: 'https://shop.googleapis.com/v1/' }]",
      'upstream/shop/Gadget.yaml':
        'name: Gadget\nbase_url: gadgets\nproperties: [{ name: name, type: String }]',
      run: 'modsmith import magic-modules upstream/shop --force',
    },
    remedy: 'Pass --force to replace it, or --name to add this one under another name.',
  },
} as const satisfies Catalogue;
