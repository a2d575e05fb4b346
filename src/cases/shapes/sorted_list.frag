// SPDX-License-Identifier: MIT

// A k-buffer: the largest keys stay sorted and the rest are summed, which no order can change.

#define NODES 4

layout(early_fragment_tests) in;
layout(location = 0) out vec4 color;

struct Node {
   uint key, value;
};

struct List {
   Node nodes[NODES];
   Node tail;
};

layout(std430, binding = words_BINDING) coherent buffer Lists {
   List lists[];
};

Node prepare(uint shaded)
{
   if (shaded % 8u == 0u)
      discard;

   uint key = hash(shaded);
   return Node(key, hash(hash(key + 1u) + 2u));
}

void insert(int index, Node node)
{
   List list = lists[index];
   Node nodes[NODES + 1];

   for (int i = 0; i < NODES; i++)
      nodes[i] = list.nodes[i];

   int slot = NODES;
   for (; slot > 0 && nodes[slot - 1].key < node.key; slot--)
      nodes[slot] = nodes[slot - 1];
   nodes[slot] = node;

   for (int i = 0; i < NODES; i++)
      list.nodes[i] = nodes[i];
   list.tail.key += nodes[NODES].key;
   list.tail.value += nodes[NODES].value;
   lists[index] = list;
}

void main()
{
   uint shaded = shade(noise(0u));

#if NARROW
   Node node = prepare(shaded);
   int index = pixel.y * SIZE + pixel.x;
   BEGIN();
   insert(index, node);
#else
   BEGIN();
   insert(pixel.y * SIZE + pixel.x, prepare(shaded));
   memoryBarrierBuffer();
#endif
   END();

   color = vec4(1.0);
}
