/* SPDX-License-Identifier: MIT */

#include "gl/egl_context.h"

#include <EGL/eglext.h>
#include <string.h>

#include "gl/cli.h"

static EGLDisplay display = EGL_NO_DISPLAY;

static bool
try_platform(EGLenum platform, void *native)
{
   EGLDisplay candidate = eglGetPlatformDisplay(platform, native, NULL);

   if (candidate == EGL_NO_DISPLAY || !eglInitialize(candidate, NULL, NULL))
      return false;

   display = candidate;
   return true;
}

static bool
open_display(void)
{
   if (display != EGL_NO_DISPLAY || try_platform(EGL_PLATFORM_SURFACELESS_MESA, NULL))
      return true;

   /* Not every vendor has the surfaceless platform. */
   PFNEGLQUERYDEVICESEXTPROC query_devices =
      (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
   EGLDeviceEXT device;
   EGLint count = 0;

   if (query_devices && query_devices(1, &device, &count) && count &&
       try_platform(EGL_PLATFORM_DEVICE_EXT, device))
      return true;

   cli_error("no EGL driver can render without a window (EGL error 0x%x)", eglGetError());
   return false;
}

EGLContext
egl_context_create(enum gl_api api, EGLContext share)
{
   static const struct {
      const char *name;
      EGLenum api;
      EGLint attribs[7];
   } apis[] = {
      [API_CORE] = {"OpenGL 4.5",
                    EGL_OPENGL_API,
                    {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE}},
      [API_COMPAT] = {"OpenGL 4.5 compatibility",
                      EGL_OPENGL_API,
                      {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5,
                       EGL_CONTEXT_OPENGL_PROFILE_MASK,
                       EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT, EGL_NONE}},
      [API_ES] = {"OpenGL ES 3.1",
                  EGL_OPENGL_ES_API,
                  {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 1, EGL_NONE}},
   };

   if (!open_display())
      return EGL_NO_CONTEXT;

   eglBindAPI(apis[api].api);
   EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, share, apis[api].attribs);
   if (context == EGL_NO_CONTEXT) {
      cli_error("the driver gives no %s context (EGL error 0x%x)", apis[api].name, eglGetError());
      return EGL_NO_CONTEXT;
   }

   egl_context_bind(context);
   return context;
}

bool
egl_context_add_surface(unsigned size)
{
   static const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                   EGL_OPENGL_BIT,   EGL_ALPHA_SIZE,  8,
                                   EGL_NONE};
   EGLConfig config;
   EGLint count = 0;

   if (!eglChooseConfig(display, wanted, &config, 1, &count) || !count)
      return false;

   EGLSurface surface = eglCreatePbufferSurface(
      display, config, (EGLint[]){EGL_WIDTH, size, EGL_HEIGHT, size, EGL_NONE});
   if (!eglMakeCurrent(display, surface, surface, eglGetCurrentContext()))
      return false;

   /* A context that began without a surface has no buffer chosen. */
   glDrawBuffer(GL_BACK);
   glReadBuffer(GL_BACK);
   return eglDestroySurface(display, surface);
}

void
egl_context_bind(EGLContext context)
{
   eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

void
egl_context_destroy(EGLContext context)
{
   if (eglGetCurrentContext() == context)
      egl_context_bind(EGL_NO_CONTEXT);
   eglDestroyContext(display, context);
}

bool
egl_context_has_extension(const char *name)
{
   GLint count = 0;

   glGetIntegerv(GL_NUM_EXTENSIONS, &count);
   for (GLint i = 0; i < count; i++) {
      if (!strcmp((const char *)glGetStringi(GL_EXTENSIONS, i), name))
         return true;
   }
   return false;
}
