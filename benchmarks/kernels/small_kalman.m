function answer = small_kalman(n)
  % Small matrices: a Kalman step with /, eye and brackets
  dt = 0.1;
  H = [1 0 0 0; 0 1 0 0];
  R = [0.5 0.1; 0.1 0.4];
  x = zeros(4, 1);
  P = eye(4);
  for k = 1:n / 20
    F = [1 0 dt 0; 0 1 0 dt; 0 0 1 0; 0 0 0 1];
    z = [sin(k * dt); cos(k * dt)];
    x = F * x;
    P = F * P * F' + 0.01 * eye(4);
    K = P * H' / (H * P * H' + R);
    x = x + K * (z - H * x);
    P = (eye(4) - K * H) * P;
  end
  answer = [x, P];
end
