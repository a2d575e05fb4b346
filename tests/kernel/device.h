/* SPDX-License-Identifier: MIT */

/* The few raw ioctls and system calls that the kernel's tests are made of. */

#ifndef KERNEL_TEST_DEVICE_H
#define KERNEL_TEST_DEVICE_H

#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include <amdgpu_drm.h>
#include <xf86drm.h>

#define CHECK(condition)                                                                           \
   do {                                                                                            \
      if (!(condition)) {                                                                          \
         fprintf(stderr, "line %d: %s is false (errno %d)\n", __LINE__, #condition, errno);        \
         exit(1);                                                                                  \
      }                                                                                            \
   } while (0)

#define FAILS_WITH(call, error) CHECK((call) && errno == (error))

#define SIZE (256u << 10) /* of every buffer */

int open_device(void);
uint32_t create_buffer(int device, uint64_t flags);
uint32_t *map_for_cpu(int device, uint32_t buffer);

/* Returns the address. */
uint64_t map_for_gpu(int device, uint32_t buffer);

/* One submission, which fills a buffer with a value and then copies it to another. */
void fill_and_copy(int device, uint32_t value, uint32_t first, uint32_t second, bool list_second);

void send_descriptor(int socket, int fd);
int receive_descriptor(int socket);

/* Runs the function in another process, and returns a socket to it. */
int start_peer(void (*peer)(int socket));
int peer_status(void);

#endif
