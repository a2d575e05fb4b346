/* SPDX-License-Identifier: MIT */

/* POPS shader variants in the shader cache.
 *
 * Other shaders draw with cached parts while a monolithic variant compiles. These have no parts, so
 * the variants themselves are cached, or every run would stall at the first draw.
 */

#include "si_pipe.h"
#include "si_pops.h"
#include "util/mesa-blake3.h"

static void
get_cache_key(const struct si_shader *shader, unsigned char cache_key[BLAKE3_KEY_LEN])
{
   const struct si_screen *sscreen = shader->selector->screen;
   struct si_shader_key_ps key;

   /* These keep the values of whichever shader last used them. */
   memcpy(&key, &shader->key.ps, sizeof(key));
   if (!key.opt.inline_uniforms)
      memset(key.opt.inlined_uniform_values, 0, sizeof(key.opt.inlined_uniform_values));

   si_get_ir_cache_key(shader->selector, false, false, shader->wave_size, cache_key);

   /* All options count but those that only print, so that a new one cannot be missed. */
   const uint64_t debug_flags[] = {
      sscreen->debug_flags & ~(DBG(INFO) | DBG(TEX) | DBG(VM) | DBG(CACHE_STATS) | DBG(IB)),
      sscreen->shader_debug_flags,
   };

   blake3_hasher ctx;
   _mesa_blake3_init(&ctx);
   _mesa_blake3_update(&ctx, cache_key, BLAKE3_KEY_LEN);
   _mesa_blake3_update(&ctx, &key, sizeof(key));
   _mesa_blake3_update(&ctx, &sscreen->options, sizeof(sscreen->options));
   _mesa_blake3_update(&ctx, debug_flags, sizeof(debug_flags));
   _mesa_blake3_final(&ctx, cache_key);
}

bool
si_pops_compile_variant(struct si_screen *sscreen, struct ac_llvm_compiler *compiler,
                        struct si_shader *shader, struct util_debug_callback *debug)
{
   unsigned char cache_key[BLAKE3_KEY_LEN];
   get_cache_key(shader, cache_key);

   simple_mtx_lock(&sscreen->shader_cache_mutex);
   const bool cached = si_shader_cache_load_shader(sscreen, cache_key, shader);
   simple_mtx_unlock(&sscreen->shader_cache_mutex);

   if (cached) {
      si_shader_dump_stats_for_shader_db(sscreen, shader, debug);
      return true;
   }

   if (!si_compile_shader(sscreen, compiler, shader, debug))
      return false;

   simple_mtx_lock(&sscreen->shader_cache_mutex);
   si_shader_cache_insert_shader(sscreen, cache_key, shader, true);
   simple_mtx_unlock(&sscreen->shader_cache_mutex);
   return true;
}
