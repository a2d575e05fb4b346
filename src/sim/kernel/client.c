/* SPDX-License-Identifier: MIT */

#include "kernel/client.h"

#include <pthread.h>
#include <stdatomic.h>

#include "base/alloc.h"
#include "base/stop.h"

struct device_trailer {
   uint64_t magic;
   atomic_bool taken;
};

static struct client *clients;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

uint32_t
handles_find(const struct handles *handles, const void *object)
{
   uint32_t handle = 1;

   util_dynarray_foreach (&handles->objects, void *, slot) {
      if (*slot == object)
         return handle;
      handle++;
   }
   return 0;
}

uint32_t
handles_add(struct handles *handles, void *object)
{
   const uint32_t handle = handles_find(handles, NULL);

   if (handle) {
      *util_dynarray_element(&handles->objects, void *, handle - 1) = object;
      return handle;
   }
   util_dynarray_append(&handles->objects, object);
   return util_dynarray_num_elements(&handles->objects, void *);
}

void *
handles_get(const struct handles *handles, uint32_t handle)
{
   if (handle - 1 >= util_dynarray_num_elements(&handles->objects, void *))
      return NULL;
   return *util_dynarray_element(&handles->objects, void *, handle - 1);
}

void *
handles_take(struct handles *handles, uint32_t handle)
{
   void *object = handles_get(handles, handle);

   if (object)
      *util_dynarray_element(&handles->objects, void *, handle - 1) = NULL;
   return object;
}

static struct client *
create_client(int fd, uint64_t inode)
{
   struct client *client = sim_alloc(sizeof(*client));

   client->inode = inode;
   client->memory = descriptor_map(fd, 0, CLIENT_MEMORY_SIZE + KERNEL_TRAILER_SIZE, NULL);
   util_vma_heap_init(&client->free_memory, VM_PAGE_SIZE, CLIENT_MEMORY_SIZE - VM_PAGE_SIZE);

   /* A display server passes on a descriptor that it has only opened. */
   struct device_trailer *trailer = (void *)(client->memory + CLIENT_MEMORY_SIZE);
   if (atomic_exchange(&trailer->taken, true))
      stop_unsupported("two processes that use the GPU through one descriptor");

   client->next = clients;
   return clients = client;
}

struct client *
client_of(int fd)
{
   const uint64_t inode = descriptor_identify(fd).inode;

   pthread_mutex_lock(&lock);
   struct client *client = clients;
   while (client && client->inode != inode)
      client = client->next;
   if (!client)
      client = create_client(fd, inode);
   pthread_mutex_unlock(&lock);
   return client;
}

void
client_forget_all(void)
{
   clients = NULL;
   pthread_mutex_init(&lock, NULL);
}
