#include "sim/viewer/gl/cell_renderer.h"

#include <cstddef>
#include <stdexcept>
#include <string>

#include <epoxy/gl.h>

namespace tandem::viewer {
namespace {

using Eigen::Matrix4f;
using Eigen::Vector3f;

constexpr int kSamples = 4;
const Vector3f kToSun = Vector3f(0.25, -0.3, 1).normalized();

// Light is worked out for each vertex, which costs software OpenGL a fraction of each pixel's.
constexpr const char* kVertexShader = R"glsl(#version 330 core
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 paint;
uniform mat4 to_clip;
uniform vec3 to_sun;
uniform vec3 to_eye;
uniform bool is_shadow;
uniform float floor_z;
out vec4 colour;
void main() {
  float light = 0.3 + 0.1 * normal.z + 0.4 * max(dot(normal, to_sun), 0.0)
              + 0.33 * max(dot(normal, to_eye), 0.0);
  colour = is_shadow ? vec4(0, 0, 0, 0.25) : vec4(paint.rgb * light, paint.a);
  gl_Position = to_clip * vec4(position.xy, is_shadow ? max(position.z, floor_z) : position.z, 1);
})glsl";

constexpr const char* kFragmentShader = R"glsl(#version 330 core
in vec4 colour;
out vec4 fragment;
void main() { fragment = colour; })glsl";

GLuint BuildProgram() {
  const GLuint program = glCreateProgram();
  for (const auto& [kind, source] :
       {std::pair(GL_VERTEX_SHADER, kVertexShader), {GL_FRAGMENT_SHADER, kFragmentShader}}) {
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
  }
  glLinkProgram(program);
  GLint linked = GL_FALSE;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked == GL_TRUE) return program;
  std::array<char, 1000> log{};
  glGetProgramInfoLog(program, log.size(), nullptr, log.data());
  throw std::runtime_error(std::string("OpenGL refuses the viewer's shaders: ") + log.data());
}

Matrix4f ToClip(const vision::CameraModel& eye) {
  constexpr double kNear = 0.05;
  constexpr double kFar = 200;
  Eigen::Matrix4d projection = Eigen::Matrix4d::Zero();
  projection(0, 0) = 2 * eye.fx / eye.width;
  projection(1, 1) = -2 * eye.fy / eye.height;
  projection(2, 2) = (kFar + kNear) / (kFar - kNear);
  projection(2, 3) = -2 * kFar * kNear / (kFar - kNear);
  projection(3, 2) = 1;
  return (projection * eye.X_WC.inverse().matrix()).cast<float>();
}

// Moves each point away from the sun until it is at height `z`.
Matrix4f Flatten(float z) {
  const Vector3f slope = kToSun / kToSun.z();
  Matrix4f flatten = Matrix4f::Identity();
  flatten.col(2).head<3>() -= slope;
  flatten.col(3).head<3>() = z * slope;
  return flatten;
}

void DescribeAttribute(GLuint location, GLint size, GLenum type, std::size_t offset) {
  glEnableVertexAttribArray(location);
  glVertexAttribPointer(location, size, type, GL_TRUE, sizeof(Geometry::Vertex),
                        reinterpret_cast<const void*>(offset));
}

}  // namespace

CellRenderer::CellRenderer(bool smooth) : smooth_(smooth), program_(BuildProgram()) {
  glGenFramebuffers(1, &samples_);
  glGenRenderbuffers(2, renderbuffers_.data());
  glGenBuffers(2, buffers_.data());
  glGenVertexArrays(1, &vertex_array_);
  glBindVertexArray(vertex_array_);
  glBindBuffer(GL_ARRAY_BUFFER, buffers_[0]);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers_[1]);
  DescribeAttribute(0, 3, GL_FLOAT, offsetof(Geometry::Vertex, position));
  DescribeAttribute(1, 3, GL_FLOAT, offsetof(Geometry::Vertex, normal));
  DescribeAttribute(2, 4, GL_UNSIGNED_BYTE, offsetof(Geometry::Vertex, colour));
}

CellRenderer::~CellRenderer() {
  glDeleteVertexArrays(1, &vertex_array_);
  glDeleteBuffers(2, buffers_.data());
  glDeleteRenderbuffers(2, renderbuffers_.data());
  glDeleteFramebuffers(1, &samples_);
  glDeleteProgram(program_);
}

// Not by way of a texture, which software OpenGL would take as long to paste as to draw.
void CellRenderer::Draw(const Layers& layers, const vision::CameraModel& eye,
                        const Viewport& viewport) {
  const auto [x, y, width, height] = viewport;
  if (smooth_) BindSamples(width, height);
  glViewport(smooth_ ? 0 : x, smooth_ ? 0 : y, width, height);
  DrawLayers(layers, eye);
  if (smooth_) {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, width, height, x, y, x + width, y + height, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
  }
  glFlush();  // It is then drawn while the other panels are worked out.
}

void CellRenderer::DrawLayers(const Layers& layers, const vision::CameraModel& eye) {
  glUseProgram(program_);
  glBindVertexArray(vertex_array_);
  glBindBuffer(GL_ARRAY_BUFFER, buffers_[0]);
  const Vector3f to_eye = -eye.X_WC.linear().col(2).cast<float>();
  glUniform3fv(Uniform("to_eye"), 1, to_eye.data());
  glUniform3fv(Uniform("to_sun"), 1, kToSun.data());
  glEnable(GL_CULL_FACE);

  const Matrix4f to_clip = ToClip(eye);
  DrawFloors(layers, to_clip);
  glEnable(GL_DEPTH_TEST);
  Submit(layers.solids, to_clip);
  glDisable(GL_DEPTH_TEST);
}

// What is painted on a table is in its very plane, so it is drawn in order and not by depth. The
// stencil keeps a shadow on its table, and lets it darken a pixel once.
void CellRenderer::DrawFloors(const Layers& layers, const Matrix4f& to_clip) {
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_STENCIL_TEST);
  glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
  GLint level = 0;
  for (const auto& [z, top] : layers.tops) {
    glStencilFunc(GL_ALWAYS, ++level, ~0U);
    Submit(top, to_clip);
  }
  glDisable(GL_DEPTH_TEST);
  glDisable(GL_STENCIL_TEST);

  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  Submit(layers.markings, to_clip);

  glEnable(GL_STENCIL_TEST);
  glStencilOp(GL_KEEP, GL_KEEP, GL_ZERO);
  glUniform1i(Uniform("is_shadow"), GL_TRUE);
  level = 0;
  for (const auto& [z, top] : layers.tops) {
    glStencilFunc(GL_EQUAL, ++level, ~0U);
    glUniform1f(Uniform("floor_z"), static_cast<float>(z));
    Submit(layers.casters, to_clip * Flatten(static_cast<float>(z)));
  }
  glUniform1i(Uniform("is_shadow"), GL_FALSE);
  glDisable(GL_STENCIL_TEST);
  glDisable(GL_BLEND);
}

void CellRenderer::BindSamples(int width, int height) {
  glBindFramebuffer(GL_FRAMEBUFFER, samples_);
  const auto attach = [&](GLuint renderbuffer, GLenum format, GLenum role) {
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, kSamples, format, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, role, GL_RENDERBUFFER, renderbuffer);
  };
  if (std::exchange(size_of_samples_, {width, height}) != size_of_samples_) {
    attach(renderbuffers_[0], GL_RGBA8, GL_COLOR_ATTACHMENT0);
    attach(renderbuffers_[1], GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT);
  }
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

void CellRenderer::Submit(const Geometry& geometry, const Matrix4f& to_clip) const {
  const auto upload = [](GLenum target, const auto& items) {
    glBufferData(target, std::ssize(items) * sizeof(items[0]), items.data(), GL_STREAM_DRAW);
  };
  upload(GL_ARRAY_BUFFER, geometry.vertices);
  upload(GL_ELEMENT_ARRAY_BUFFER, geometry.indices);
  glUniformMatrix4fv(Uniform("to_clip"), 1, GL_FALSE, to_clip.data());
  glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(geometry.indices.size()), GL_UNSIGNED_INT,
                 nullptr);
}

int CellRenderer::Uniform(const char* name) const { return glGetUniformLocation(program_, name); }

}  // namespace tandem::viewer
